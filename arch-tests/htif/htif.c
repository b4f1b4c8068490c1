#include "htif.h"

#include <stdint.h>

enum { SYSTEM_CALL_WRITE = 64, STANDARD_OUTPUT = 1 };

/* Both have 64 bits. The high halves stay zero, so one store is a whole request on RV32 too. */
volatile uint32_t tohost[2] __attribute__((section(".htif"), aligned(64)));
volatile uint32_t fromhost[2] __attribute__((section(".htif"), aligned(64)));

static void request(uint32_t payload) {
  __asm__ volatile("fence" : : : "memory");
  tohost[0] = payload;
}

void htif_write(const char *text, size_t size) {
  static volatile uint64_t call[8] __attribute__((aligned(64)));
  call[0] = SYSTEM_CALL_WRITE;
  call[1] = STANDARD_OUTPUT;
  call[2] = (uintptr_t)text;
  call[3] = size;
  request((uint32_t)(uintptr_t)call);
  while (!fromhost[0]) continue;
  fromhost[0] = 0;
}

void htif_exit(int code) {
  request((uint32_t)code << 1 | 1);
  for (;;) continue;
}
