/* The steps of loading an image. What they give lies in the job's arenas. */
#ifndef ASSETS_IMAGES_H
#define ASSETS_IMAGES_H

#include "assets/codes.h"
#include "base/job.h"

#include <effigy/image.h>

bool is_dds(const SourceFile *file);
efg_image read_dds(Job *job, const SourceFile *file);

/* Of an image of one level: a copy with every level. Each pixel is the mean of those that it covers in the one before.
 */
efg_image make_levels(Job *job, const efg_image *image);

static inline int face_count(const efg_image *image)
{
    return image->kind == EFG_TEXTURE_CUBE ? 6 : 1;
}

static inline int full_level_count(const efg_image *image)
{
    int count = 1;
    for (int side = MAX(MAX(image->width, image->height), image->depth); side > 1; side /= 2)
        count++;
    return count;
}

#endif
