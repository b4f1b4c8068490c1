/* Output, and the functions that a compiler may call even in freestanding code. */
#include <string.h>

#include "isecheck.h"

typedef unsigned long __attribute__((may_alias)) word;
typedef uint32_t __attribute__((may_alias)) word32;

/* A program may bring its own. */
#define REPLACEABLE __attribute__((weak))

REPLACEABLE void isecheck_put_bytes(const void *data, size_t size) {
  const uint8_t *next = data;
  for (; size && (uintptr_t)next % 4; size--) isecheck_put8(*next++);
  for (; size >= 16; size -= 16, next += 16) {
    const word32 *words = (const word32 *)next;
    const uint32_t a = words[0], b = words[1], c = words[2], d = words[3];
    isecheck_put32(a);
    isecheck_put32(b);
    isecheck_put32(c);
    isecheck_put32(d);
  }
  for (; size; size--) isecheck_put8(*next++);
}

static void copy_upwards(uint8_t *to, const uint8_t *from, size_t size) {
  if (((uintptr_t)to | (uintptr_t)from) % sizeof(word) == 0) {
    for (; size >= sizeof(word); size -= sizeof(word)) {
      *(word *)to = *(const word *)from;
      to += sizeof(word);
      from += sizeof(word);
    }
  }
  while (size--) *to++ = *from++;
}

REPLACEABLE void *memcpy(void *restrict to, const void *restrict from, size_t size) {
  copy_upwards(to, from, size);
  return to;
}

REPLACEABLE void *memmove(void *to, const void *from, size_t size) {
  if ((uintptr_t)to - (uintptr_t)from >= size) {
    copy_upwards(to, from, size);
  } else {
    while (size--) ((uint8_t *)to)[size] = ((const uint8_t *)from)[size];
  }
  return to;
}

REPLACEABLE void *memset(void *to, int value, size_t size) {
  uint8_t *next = to;
  word pattern = (uint8_t)value;
  /* Rocket's multiplier takes a time that depends on its operands. */
  for (unsigned bits = 8; bits < 8 * sizeof(word); bits *= 2) pattern |= pattern << bits;
  for (; size && (uintptr_t)next % sizeof(word); size--) *next++ = (uint8_t)value;
  for (; size >= sizeof(word); size -= sizeof(word), next += sizeof(word)) *(word *)next = pattern;
  while (size--) *next++ = (uint8_t)value;
  return to;
}

REPLACEABLE int memcmp(const void *left, const void *right, size_t size) {
  const uint8_t *a = left, *b = right;
  for (; size; size--, a++, b++) {
    if (*a != *b) return *a - *b;
  }
  return 0;
}
