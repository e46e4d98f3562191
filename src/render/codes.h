/* The codes of the renderer's messages. */
#ifndef RENDER_CODES_H
#define RENDER_CODES_H

enum {
    CODE_NO_DEVICE = 9900,
    CODE_UNSUPPORTED = 9901,   /* the device lacks something, and it cannot be emulated */
    CODE_DRIVER_REFUSED = 9902 /* a program that the driver does not compile or link */
};

#endif
