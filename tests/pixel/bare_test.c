/* The pixel tests on OpenGL ES, with no optional feature but those that exact results need. */
#include "runner.h"

int main(int argc, char **argv)
{
    uint32_t kept = EFG_FEATURE_FLOAT_TARGETS | EFG_FEATURE_FLOAT_FILTER | EFG_FEATURE_FLOAT_BLEND;
    efg_device_options device = {.api = EFG_API_GLES, .without = EFG_ALL_FEATURES & ~kept};
    return run_pixel_tests(&(Route){.name = "bare", .device = device}, argc, argv);
}
