/* What a program on the core can ask of the simulator, from C or from assembly. */
#ifndef ISECHECK_H
#define ISECHECK_H

/* A call is the hint `slti x0, ARGUMENT, CALL`: one cycle, and no register or cache line changes.
 * In assembly, write it just so. rtl/rocket/sim/host.h has the same numbers. */
#define ISECHECK_EXIT           0x700 /* ends the run with this exit code */
#define ISECHECK_UNHANDLED_TRAP 0x701 /* ends the run, with the last trap as its verdict */
#define ISECHECK_BEGIN          0x702 /* begins a measured region with this tag */
#define ISECHECK_END            0x703
#define ISECHECK_PUT8           0x704 /* appends to the output, little-endian */
#define ISECHECK_PUT32          0x705
#define ISECHECK_PUT64          0x706 /* RV64 */

#ifdef __ASSEMBLER__

#if __riscv_xlen == 64
#define ISECHECK_LOAD     ld
#define ISECHECK_STORE    sd
#define ISECHECK_PUT_XLEN ISECHECK_PUT64
#define ISECHECK_XBYTES   8
#else
#define ISECHECK_LOAD     lw
#define ISECHECK_STORE    sw
#define ISECHECK_PUT_XLEN ISECHECK_PUT32
#define ISECHECK_XBYTES   4
#endif

#else

#include <stddef.h>
#include <stdint.h>

#define ISECHECK_CALL(call, argument) \
  __asm__ volatile("slti x0, %0, %1" : : "r"((unsigned long)(argument)), "i"(call) : "memory")

/* The run's input: writable, and aligned to 64 bytes. */
extern uint8_t isecheck_input[];
extern const size_t isecheck_input_size;

static inline void isecheck_put8(uint8_t value) { ISECHECK_CALL(ISECHECK_PUT8, value); }
static inline void isecheck_put32(uint32_t value) { ISECHECK_CALL(ISECHECK_PUT32, value); }
static inline void isecheck_put64(uint64_t value) {
  isecheck_put32((uint32_t)value);
  isecheck_put32((uint32_t)(value >> 32));
}
void isecheck_put_bytes(const void *data, size_t size);

/* Returning from main() does the same. */
__attribute__((noreturn)) void isecheck_exit(int code);

/* Regions do not nest. */
static inline void isecheck_begin(unsigned long tag) { ISECHECK_CALL(ISECHECK_BEGIN, tag); }
static inline void isecheck_end(void) {
  __asm__ volatile("slti x0, x0, %0" : : "i"(ISECHECK_END) : "memory");
}

static inline unsigned long isecheck_cycles(void) {
  unsigned long count;
  __asm__ volatile("csrr %0, mcycle" : "=r"(count) : : "memory");
  return count;
}

static inline unsigned long isecheck_retired(void) {
  unsigned long count;
  __asm__ volatile("csrr %0, minstret" : "=r"(count) : : "memory");
  return count;
}

/* The handler at reset: any trap ends the run. */
void isecheck_stop_on_trap(void);

/* Steps over each illegal instruction and counts it; any other trap ends the run.
 * It changes no register but mscratch, and needs no stack. */
void isecheck_skip_illegal(void);
extern volatile uint32_t isecheck_illegal_count;

/* A handler is aligned to 4 bytes. */
static inline void isecheck_set_trap_handler(void (*handler)(void)) {
  __asm__ volatile("csrw mtvec, %0" : : "r"(handler) : "memory");
}

#endif
#endif
