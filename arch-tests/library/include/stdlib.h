#ifndef ISECHECK_STDLIB_H
#define ISECHECK_STDLIB_H

#include <stddef.h>

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define alloca       __builtin_alloca

void *malloc(size_t size);
void *calloc(size_t count, size_t size);
void *realloc(void *block, size_t size);
void free(void *block);
int abs(int value);
/* Each fails the call that is being checked. */
__attribute__((noreturn)) void abort(void);
__attribute__((noreturn)) void exit(int status);

#endif
