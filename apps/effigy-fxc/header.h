/* A binary as a C header, for /Fh. */
#ifndef FXC_HEADER_H
#define FXC_HEADER_H

#include <effigy/base.h>

/* Writes the listing as a comment, then `const BYTE name[] = {...};`. */
bool write_header(const char *path, const char *name, const char *listing, const void *data, size_t size, efg_log *log);

#endif
