/* Serves the calls of isecheck.h on a simulator that has only HTIF. backends/core/external/htif.py
 * reads the lines that this prints: "@isecheck", a channel's letter, hexadecimal bytes and a full stop. */
#include "htif.h"
#include "isecheck.h"

enum { OUTPUT = 'o', REGION = 'r', EXIT = 'x', TRAP = 't' };
enum { ILLEGAL_INSTRUCTION = 2, CSR_WRITE = 0x1073, CSR_WRITE_MASK = 0x7fff };

/* Generated from the Sail. It returns 0 for a word that it does not know. */
int isecheck_emulate(uint32_t word, unsigned long x[32]);

/* Each write waits thousands of cycles for the host, so most runs make only one. */
static char lines[1 << 20] __attribute__((section(".noinit")));
static size_t used;
static char open_channel;

static struct region {
  uint32_t tag, cycles, retired, emulated;
} region, overhead = {0, UINT32_MAX, UINT32_MAX, 0};
static int just_begun, calibrated;

static void end_line(void) {
  if (!open_channel) return;
  lines[used++] = '.';
  lines[used++] = '\n';
  open_channel = 0;
}

static void flush(void) {
  end_line();
  htif_write(lines, used);
  used = 0;
}

static void send(char channel, const void *data, size_t size) {
  for (const uint8_t *next = data; size; size--, next++) {
    if (used + 32 > sizeof lines) flush();
    if (channel != open_channel) {
      end_line();
      for (const char *mark = "@isecheck "; *mark; mark++) lines[used++] = *mark;
      lines[used++] = open_channel = channel;
    }
    lines[used++] = "0123456789abcdef"[*next >> 4];
    lines[used++] = "0123456789abcdef"[*next & 15];
  }
}

void isecheck_put_bytes(const void *data, size_t size) { send(OUTPUT, data, size); }

__attribute__((noreturn)) static void finish(char channel, uint32_t code, uint32_t word) {
  const uint32_t record[] = {code, word, (uint32_t)CSR(mepc), (uint32_t)CSR(mtval), (uint32_t)CSR(mcycle)};
  send(channel, record, sizeof record);
  flush();
  htif_exit(0);
}

/* An architectural test comes here with any value in sp. */
__attribute__((naked)) void isecheck_exit(int code) {
  __asm__ volatile("slti x0, a0, %0" : : "i"(ISECHECK_EXIT));
}

void htif_after_main(int code) { isecheck_exit(code); }

/* Empty regions show what the two traps add to any region. */
void htif_before_main(void) {
  for (int i = 0; i < 8; i++) {
    isecheck_begin(0);
    isecheck_end();
  }
  calibrated = 1;
}

static uint32_t least(uint32_t a, uint32_t b) { return a < b ? a : b; }

static void end_region(const struct trap_frame *frame) {
  region.cycles = (uint32_t)frame->entered_cycles - region.cycles;
  region.retired = (uint32_t)frame->entered_retired - region.retired;
  if (!calibrated) {
    overhead.cycles = least(overhead.cycles, region.cycles);
    overhead.retired = least(overhead.retired, region.retired);
    return;
  }
  region.cycles -= least(overhead.cycles, region.cycles);
  region.retired -= least(overhead.retired, region.retired);
  send(REGION, &region, sizeof region);
}

static int serve(uint32_t word, struct trap_frame *frame) {
  const unsigned long argument = frame->x[word >> 15 & 31];
  switch ((word & CSR_WRITE_MASK) == CSR_WRITE ? word >> 20 : 0) {
    case ISECHECK_EXIT: finish(EXIT, (uint32_t)argument, 0);
    case ISECHECK_PUT8: send(OUTPUT, &argument, 1); return 1;
    case ISECHECK_PUT32: send(OUTPUT, &argument, 4); return 1;
    case ISECHECK_PUT64: send(OUTPUT, &argument, sizeof argument); return 1;
    case ISECHECK_END: end_region(frame); return 1;
    case ISECHECK_BEGIN:
      region = (struct region){.tag = (uint32_t)argument};
      return just_begun = 1;
    default:
      region.emulated++;
      return isecheck_emulate(word, frame->x);
  }
}

void htif_trap(struct trap_frame *frame) {
  if (just_begun) {
    region.cycles = (uint32_t)frame->left_cycles;
    region.retired = (uint32_t)frame->left_retired;
    just_begun = 0;
  }
  const unsigned long cause = CSR(mcause);
  if (cause != ILLEGAL_INSTRUCTION) finish(TRAP, (uint32_t)cause, 0);
  /* mtval need not hold the word, which is aligned only to 2 bytes. */
  const uint16_t *pc = (const uint16_t *)CSR(mepc);
  const uint32_t word = pc[0] | (uint32_t)pc[1] << 16;
  if (!serve(word, frame)) finish(TRAP, ILLEGAL_INSTRUCTION, word);
  __asm__ volatile("csrw mepc, %0" : : "r"(pc + 2));
}
