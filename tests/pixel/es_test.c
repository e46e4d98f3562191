/* The pixel tests from source, on OpenGL ES. */
#include "runner.h"

int main(int argc, char **argv)
{
    return run_pixel_tests(&(Route){.name = "es", .device.api = EFG_API_GLES}, argc, argv);
}
