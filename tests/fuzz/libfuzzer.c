/* The way in for libFuzzer. */
#include "fuzz/target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    try_and_check(data, size, (efg_allocator){0});
    return 0;
}
