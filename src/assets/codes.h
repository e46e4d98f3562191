/* The codes of messages about images and meshes. */
#ifndef ASSETS_CODES_H
#define ASSETS_CODES_H

enum {
    CODE_NOT_AN_IMAGE = 10000,
    CODE_IMAGE_UNSUPPORTED = 10001 /* a sound file, of a format or layout that Direct3D 9 or the renderer lacks */
};

#endif
