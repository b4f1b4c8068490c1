/* The part of a hosted C library that submissions use. A program may bring its own of each function. */
#include <assert.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REPLACEABLE __attribute__((weak))
#define UNUSED      __attribute__((unused))
#define HEAP_BYTES  (32u << 20)

/* The trap names the function, and so the cause. */
#define FAIL() \
  for (;;) __asm__ volatile("unimp")

REPLACEABLE void abort(void) { FAIL(); }
REPLACEABLE void exit(UNUSED int status) { FAIL(); }
void isecheck_assertion_failed(void) { FAIL(); }
__attribute__((noinline, noreturn)) void isecheck_out_of_memory(void) { FAIL(); }

/* Blocks lie on a stack. Calls that free what they took then all get the same addresses. */
struct block {
  struct block *below;
  size_t size, in_use;
} __attribute__((aligned(16)));

static struct block heap[HEAP_BYTES / sizeof(struct block)], *top;

static size_t units(size_t size) { return (size + sizeof(struct block) - 1) / sizeof(struct block); }

REPLACEABLE void *malloc(size_t size) {
  struct block *block = top ? top + 1 + units(top->size) : heap;
  const size_t left = (size_t)(heap + sizeof heap / sizeof *heap - block);
  if (size > HEAP_BYTES || units(size) >= left) isecheck_out_of_memory();
  *block = (struct block){top, size, 1};
  top = block;
  return block + 1;
}

REPLACEABLE void free(void *data) {
  if (data) ((struct block *)data)[-1].in_use = 0;
  while (top && !top->in_use) top = top->below;
}

REPLACEABLE void *calloc(size_t count, size_t size) {
  if (size && count > HEAP_BYTES / size) isecheck_out_of_memory();
  return memset(malloc(count * size), 0, count * size);
}

REPLACEABLE void *realloc(void *data, size_t size) {
  void *moved = malloc(size);
  const size_t before = data ? ((struct block *)data)[-1].size : 0;
  memcpy(moved, data, before < size ? before : size);
  free(data);
  return moved;
}

REPLACEABLE int abs(int value) { return value < 0 ? -value : value; }

REPLACEABLE void *memchr(const void *data, int value, size_t size) {
  for (const uint8_t *next = data; size; size--, next++) {
    if (*next == (uint8_t)value) return (void *)next;
  }
  return NULL;
}

REPLACEABLE size_t strlen(const char *text) {
  size_t size = 0;
  while (text[size]) size++;
  return size;
}

REPLACEABLE int strncmp(const char *left, const char *right, size_t size) {
  for (; size && *left && *left == *right; size--) left++, right++;
  return size ? (uint8_t)*left - (uint8_t)*right : 0;
}

REPLACEABLE char *strncpy(char *to, const char *from, size_t size) {
  for (size_t i = 0; i < size; i++) to[i] = *from ? *from++ : 0;
  return to;
}

REPLACEABLE int strcmp(const char *left, const char *right) { return strncmp(left, right, SIZE_MAX); }
REPLACEABLE char *strcpy(char *to, const char *from) { return memcpy(to, from, strlen(from) + 1); }
REPLACEABLE void bzero(void *data, size_t size) { memset(data, 0, size); }
REPLACEABLE void explicit_bzero(void *data, size_t size) { memset(data, 0, size); }
/* Clang calls it for a memcmp whose sign is not used. */
REPLACEABLE int bcmp(const void *left, const void *right, size_t size) { return memcmp(left, right, size); }

REPLACEABLE int printf(UNUSED const char *format, ...) { return 0; }
REPLACEABLE int fprintf(UNUSED FILE *file, UNUSED const char *format, ...) { return 0; }
REPLACEABLE int puts(UNUSED const char *text) { return 0; }
REPLACEABLE int fputs(UNUSED const char *text, UNUSED FILE *file) { return 0; }
REPLACEABLE int putchar(int character) { return character; }
REPLACEABLE int fputc(int character, UNUSED FILE *file) { return character; }
REPLACEABLE int fflush(UNUSED FILE *file) { return 0; }
REPLACEABLE size_t fwrite(UNUSED const void *data, UNUSED size_t size, size_t count, UNUSED FILE *file) {
  return count;
}
