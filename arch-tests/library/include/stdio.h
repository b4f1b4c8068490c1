/* Output is discarded. There are no files to open, but a program's unused main() may name them. */
#ifndef ISECHECK_STDIO_H
#define ISECHECK_STDIO_H

#include <stdarg.h>
#include <stddef.h>

typedef struct isecheck_file FILE;

#define EOF    (-1)
#define stdin  ((FILE *)0)
#define stdout ((FILE *)1)
#define stderr ((FILE *)2)

int printf(const char *format, ...);
int fprintf(FILE *file, const char *format, ...);
int puts(const char *text);
int fputs(const char *text, FILE *file);
int putchar(int character);
int fputc(int character, FILE *file);
int fflush(FILE *file);
size_t fwrite(const void *data, size_t size, size_t count, FILE *file);

#endif
