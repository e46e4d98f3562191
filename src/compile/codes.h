/* The codes of this folder's messages. */
#ifndef COMPILE_CODES_H
#define COMPILE_CODES_H

enum { CODE_UNKNOWN_PROFILE = 9800, CODE_WRONG_STAGE = 9801, CODE_NOT_A_SHADER = 9802 };

#endif
