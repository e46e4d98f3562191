/* The pixel tests from their fx_2_0 binaries. */
#include "runner.h"

int main(int argc, char **argv)
{
    return run_pixel_tests(&(Route){.name = "binary", .convert = through_binary}, argc, argv);
}
