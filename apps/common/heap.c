#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for madvise */

#include "common/heap.h"

#include <stdint.h>
#include <stdlib.h>

#if defined(__linux__) && defined(__GLIBC__)
#include <malloc.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20, HEAP_SIZE = 30 << 20 };

void use_huge_pages(void)
{
    static char *volatile filler;
    mallopt(M_MMAP_THRESHOLD, HEAP_SIZE + HUGE_PAGE);
    mallopt(M_TRIM_THRESHOLD, 2 * HEAP_SIZE);
    char *start = filler = malloc(HEAP_SIZE); /* grows the heap, which costs nothing until it is touched */
    size_t gap = HUGE_PAGE - (uintptr_t)start % HUGE_PAGE;
    if (start && madvise(start + gap, HEAP_SIZE - HUGE_PAGE, MADV_HUGEPAGE) == 0)
        filler = realloc(start, gap); /* what follows it starts on a huge page */
}
#else
void use_huge_pages(void)
{
}
#endif
