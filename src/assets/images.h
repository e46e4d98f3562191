/* The steps of making an image. What they give lies in the job's arenas, unless they fill a bitmap. */
#ifndef ASSETS_IMAGES_H
#define ASSETS_IMAGES_H

#include "assets/codes.h"
#include "base/job.h"
#include "base/log.h"
#include "render/format.h"

#include <effigy/assets.h>

bool is_dds(const SourceFile *file);

/* `is_in_file` tells whether the pixels are the file's own bytes. */
efg_image read_dds(Job *job, const SourceFile *file, bool *is_in_file);

bool is_png(const SourceFile *file);
efg_image read_png(Job *job, const SourceFile *file);

/* The pixels are in `decoded`, which the caller gives to free_decoded even if the job fails. */
efg_image read_with_stb(Job *job, const SourceFile *file, void **decoded);
void free_decoded(void *decoded);

/* For the formats whose pixels can be far larger than their file. Check before decoding. */
uint64_t most_decoded_bytes(const SourceFile *file);
void check_decoded_size(Job *job, const SourceFile *file, const efg_image *image);

_Noreturn void fail_to_decode(Job *job, const SourceFile *file, const char *cause);

/* Gives an empty bitmap room for a valid shape, and returns its image, with the defaults filled in. */
efg_image start_bitmap(Job *job, const efg_image *shape, efg_bitmap *bitmap);

/* Runs a job that fills a bitmap, which is left empty on failure. */
bool run_bitmap_job(Job *job, void (*work)(Job *job, void *data), void *data, efg_bitmap *bitmap);

/* Fills `whole` from an image that is its first level. Each pixel is the mean of those that it covers in the level
 * before. */
void make_levels(Job *job, const efg_image *first, const efg_image *whole);

static inline int full_level_count(const efg_image *image)
{
    efg_image whole = *image;
    whole.levels = EFG_ALL_LEVELS;
    return image_level_count(&whole);
}

/* A row of one level that is not compressed, counted through its slices. */
static inline efg_image image_row(const efg_image *level, int index)
{
    const char *data = (const char *)level->data + efg_pixels_size(level->format, level->width, 1, 1) * (size_t)index;
    return (efg_image){.format = level->format, .width = level->width, .height = 1, .data = data};
}

#endif
