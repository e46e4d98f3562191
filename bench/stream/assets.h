/* The files that bench-stream loads. */
#ifndef BENCH_STREAM_ASSETS_H
#define BENCH_STREAM_ASSETS_H

#include <effigy/base.h>

/* The first are textures, and the rest effects that each draw the texture `Map`. */
enum { TEXTURES = 500, EFFECTS = 50, ASSETS = TEXTURES + EFFECTS, LONGEST_PATH = 256 };

void asset_path(const char *folder, int asset, char path[LONGEST_PATH]);

/* Adds its size on the device to `bytes`. */
bool write_asset(const char *folder, int asset, size_t *bytes, efg_log *log);

#endif
