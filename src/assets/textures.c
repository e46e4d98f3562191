/* Images from files as textures. This lies apart so that a program that only reads images links no device. */
#include "assets/codes.h"
#include "base/log.h"

#include <effigy/assets.h>

efg_texture *efg_texture_load(efg_device *device, const char *path, const efg_image_options *options, efg_log *log)
{
    efg_bitmap bitmap;
    if (!efg_bitmap_load(path, options, &bitmap, log))
        return NULL;
    efg_texture *texture = efg_texture_create(device, &bitmap.image, NULL);
    if (!texture)
        log_report(log, EFG_ERROR, path, CODE_IMAGE_UNSUPPORTED, "the device cannot make a texture of this image");
    efg_bitmap_free(&bitmap);
    return texture;
}
