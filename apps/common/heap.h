#ifndef COMMON_HEAP_H
#define COMMON_HEAP_H

/* Call it first in a program that runs for milliseconds. Such a program spends half of its time on page faults, unless
 * its heap is on huge pages. It does nothing where the system has no such thing. */
void use_huge_pages(void);

#endif
