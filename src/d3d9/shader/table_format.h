/* A constant table is a header, an array of entries, and the names, types and defaults that they point to.
 *
 *     header  size, creator, version, entry count, entries, flags, target
 *     entry   name, u16 set, u16 first register, u16 register count, u16 request, type, defaults
 *     type    u16 class, u16 base, u16 rows, u16 columns, u16 elements, u16 member count, members
 *     member  name, type
 *
 * Fields are 32 bits unless marked, and offsets count from the header. */
#ifndef D3D9_SHADER_TABLE_FORMAT_H
#define D3D9_SHADER_TABLE_FORMAT_H

#include "d3d9/shader/constant_table.h"

enum { HEADER_SIZE = 28, ENTRY_SIZE = 20, TYPE_SIZE = 16, MEMBER_SIZE = 8, REGISTER_SIZE = 16, REQUEST_FLAG = 2 };
enum { AT_CREATOR = 4, AT_TARGET = 24, AT_ENTRY_TYPE = 12, AT_ENTRY_DEFAULTS = 16 };

static inline int lanes_of_set(RegisterSet set)
{
    return set == SET_BOOL ? 1 : 4;
}

Word word_converted(Word word, efg_type from, efg_type to);

#endif
