/* The pixel tests from source, on OpenGL. */
#include "runner.h"

int main(int argc, char **argv)
{
    return run_pixel_tests(&(Route){.name = "gl"}, argc, argv);
}
