/* The codes of messages about images, meshes, descriptors and resources. */
#ifndef ASSETS_CODES_H
#define ASSETS_CODES_H

enum {
    CODE_NOT_AN_IMAGE = 10000,
    CODE_IMAGE_UNSUPPORTED = 10001 /* a sound file, of a format or layout that Direct3D 9 or the renderer lacks */
};

enum {
    CODE_SCRIPT = 10020,       /* Lua refuses the file, or it fails as it runs */
    CODE_SCRIPT_DATA = 10021,  /* what it returns is not as its format asks */
    CODE_UNKNOWN_PART = 10022, /* a field or element that is passed over */
    CODE_NOT_A_MESH = 10023,
    CODE_BAD_INDEX = 10024,
    CODE_BAD_XML = 10030,
    CODE_BAD_DESCRIPTOR = 10031,
    CODE_WRONG_NAME = 10032, /* a descriptor names what its effect lacks */
    CODE_WRONG_TYPE = 10033,
    CODE_CANNOT_UPLOAD = 10040,
    CODE_CANNOT_WATCH = 10041
};

/* A job warns of no more, as each warning searches for near matches. */
enum { MOST_UNKNOWN_PARTS = 20 };

#endif
