/* The interface of a Sail C model, built into one shared library with the generated model.c. */

#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>

#include "model.h"

#define EXPORTED __attribute__((visibility("default")))

enum { FLAG_CLAIM = 1, FLAG_FAULT = 2, STRAYED = -1, STOPPED = -2 };

void model_init(void);

static jmp_buf on_failure;

/* Sail's own versions of these three end the process, which may be a whole simulation. */
void sail_match_failure(const_sail_string message) {
  (void)message;
  longjmp(on_failure, 1);
}

void sail_failure(const_sail_string message) { sail_match_failure(message); }

unit sail_assert(bool holds, const_sail_string message) {
  if (!holds) sail_match_failure(message);
  return UNIT;
}

EXPORTED void isecheck_model_init(void) { model_init(); }

/* 1 if the word is claimed, 0 if it is illegal, negative if the specification itself is at fault. */
EXPORTED int isecheck_model_step(uint32_t insn, uint64_t rs1, uint64_t rs2, uint64_t rs3, uint64_t *rd) {
  if (setjmp(on_failure)) return STOPPED;
  *rd = zisecheck_step_in_c(insn, rs1, rs2, rs3);
  return (zisecheck_flags & FLAG_FAULT) ? STRAYED : (int)(zisecheck_flags & FLAG_CLAIM);
}

/* Writes one line: the constructor and the assembly text, or nothing if there is none. */
EXPORTED void isecheck_model_describe(uint32_t insn, FILE *out) {
  static sail_string text;
  CREATE(sail_string)(&text);
  if (!setjmp(on_failure)) zisecheck_describe(&text, insn);
  fprintf(out, "%s\n", text);
  KILL(sail_string)(&text);
}
