/* Message codes of the back end. */
#ifndef D3D9_CODEGEN_CODES_H
#define D3D9_CODEGEN_CODES_H

enum {
    CODE_SEMANTIC_NOT_IN_PROFILE = 4502,
    CODE_NOT_IN_PROFILE = 4532,
    CODE_REGISTER_TAKEN = 4500,
};

#endif
