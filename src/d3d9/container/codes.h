/* Message codes of the effect containers. */
#ifndef D3D9_CONTAINER_CODES_H
#define D3D9_CONTAINER_CODES_H

enum {
    CODE_OTHER_FORMAT = 9500, /* a binary, but not one for Direct3D 9 */
    CODE_CANNOT_STORE = 9501, /* the effect holds something that fx_2_0 has no way to say */
    CODE_FNA_REFUSES = 9502   /* a warning: FNA's loader will not take the file */
};

#endif
