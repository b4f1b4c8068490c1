/* The part of <string.h> that programs on the core have. */
#ifndef ISECHECK_STRING_H
#define ISECHECK_STRING_H

#include <stddef.h>

void *memcpy(void *restrict to, const void *restrict from, size_t size);
void *memmove(void *to, const void *from, size_t size);
void *memset(void *to, int value, size_t size);
/* Its time depends on the data. */
int memcmp(const void *left, const void *right, size_t size);

#endif
