/* What libpng calls, both in reading and in writing. Its memory comes from an arena. */
#ifndef ASSETS_PNG_CALLS_H
#define ASSETS_PNG_CALLS_H

#include "assets/images.h"

#include <png.h>

static inline png_voidp take_for_png(png_structp png, png_alloc_size_t size)
{
    return arena_take(png_get_mem_ptr(png), size);
}

static inline void leave_for_arena(png_structp png, png_voidp memory)
{
    (void)png, (void)memory;
}

static inline void ignore_png_warning(png_structp png, png_const_charp cause)
{
    (void)png, (void)cause;
}

#endif
