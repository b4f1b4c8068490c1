/* A trap ends the run, unless it is at an instruction that the core may lack. */
#include "htif.h"
#include "isecheck.h"

enum { ILLEGAL_INSTRUCTION = 2 };

/* Generated from the Sail. It returns 0 for a word that it does not know. */
int isecheck_emulate(uint32_t word, unsigned long x[32]);

void htif_trap(struct trap_frame *frame) {
  /* mtval need not hold the word, which is aligned only to 2 bytes. */
  const uint16_t *pc = (const uint16_t *)CSR(mepc);
  if (CSR(mcause) != ILLEGAL_INSTRUCTION || !isecheck_emulate(pc[0] | (uint32_t)pc[1] << 16, frame->x)) {
    ISECHECK_CALL(ISECHECK_UNHANDLED_TRAP, 0);
    for (;;) continue;
  }
  __asm__ volatile("csrw mepc, %0" : : "r"(pc + 2));
}
