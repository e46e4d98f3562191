/* The codes of messages from the DXSAS host and the viewer. */
#ifndef SCENE_HOST_CODES_H
#define SCENE_HOST_CODES_H

enum {
    CODE_BAD_COMMAND = 10300, /* of a Script annotation */
    CODE_BAD_TARGET = 10301,
    CODE_STAND_IN = 10302,
    CODE_WRONG_TEXTURE = 10303,
    CODE_LEFT_AT_ZERO = 10304,
    CODE_NOTHING_SHOWS = 10305
};

#endif
