/* A bare program's side of HTIF, the host interface of Chipyard's simulators and of Spike. */
#ifndef ISECHECK_HTIF_H
#define ISECHECK_HTIF_H

#include <stddef.h>

/* Writes to the simulator's standard output. */
void htif_write(const char *text, size_t size);
/* Returning from main() does the same. */
__attribute__((noreturn)) void htif_exit(int code);

struct trap_frame {
  unsigned long x[32];
  /* mcycle and minstret on the way into this trap, and on the way out of the one before. */
  unsigned long entered_cycles, entered_retired, left_cycles, left_retired;
};

/* The program defines this. When it returns, the registers are loaded from the frame. */
void htif_trap(struct trap_frame *frame);

#define CSR(name) __extension__({ unsigned long csr_; __asm__ volatile("csrr %0, " #name : "=r"(csr_)); csr_; })

#endif
