/* The commands that need the core library alone. */
#ifndef EFFIGY_COMMANDS_H
#define EFFIGY_COMMANDS_H

#include "common/choices.h"

extern const Command COMPILE_COMMAND, INSPECT_COMMAND, DISASM_COMMAND, DECOMPILE_COMMAND;

#endif
