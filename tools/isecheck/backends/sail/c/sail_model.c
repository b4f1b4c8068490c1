/* The interface of a Sail C model, built into one shared library with the generated model.c.
   The model keeps its state from step to step. */

#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "model.h"

#define EXPORTED __attribute__((visibility("default")))

enum { FLAG_CLAIM = 1, FLAG_FAULT = 2, STRAYED = -1, STOPPED = -2, MAX_ACCESSES = 4 };

void model_init(void);
/* A model that has no exceptions may lack this. */
__attribute__((weak)) bool have_exception;

static jmp_buf on_failure;
static mpz_t reset_state, state;
static int state_bytes;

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

/* GMP ends the process at a division by zero. The linker sends the model's divisions here first. */
#define CHECKED_DIVISION(name)                                         \
  void __real_##name(sail_int *, const sail_int, const sail_int);      \
  void __wrap_##name(sail_int *result, const sail_int a, const sail_int b) { \
    sail_assert(mpz_sgn(b) != 0, "");                                  \
    __real_##name(result, a, b);                                       \
  }

CHECKED_DIVISION(ediv_int)
CHECKED_DIVISION(emod_int)
CHECKED_DIVISION(tdiv_int)
CHECKED_DIVISION(tmod_int)

/* So it does where Sail's library shifts a negative value by more than its width. */
void __real_arith_shiftr(lbits *, const lbits, const sail_int);
void __wrap_arith_shiftr(lbits *result, const lbits x, const sail_int amount) {
  sail_assert(!mpz_tstbit(*x.bits, x.len - 1) || mpz_get_ui(amount) <= x.len, "");
  __real_arith_shiftr(result, x, amount);
}

/* What the next step's loads return, in order. */
EXPORTED void isecheck_model_set_loads(const uint64_t values[MAX_ACCESSES]) {
  zisecheck_load0 = values[0];
  zisecheck_load1 = values[1];
  zisecheck_load2 = values[2];
  zisecheck_load3 = values[3];
}

EXPORTED void isecheck_model_init(void) {
  model_init();
  mpz_inits(reset_state, state, NULL);
  zisecheck_state_bits(&state, UNIT);
  state_bytes = (int)((mpz_get_ui(state) + 7) / 8);
  zisecheck_get_state(&reset_state, UNIT);
}

EXPORTED void isecheck_model_reset(void) { zisecheck_set_state(reset_state); }

EXPORTED int isecheck_model_state_bytes(void) { return state_bytes; }

/* The state is little-endian, and the first register is lowest. */
EXPORTED void isecheck_model_get_state(uint8_t *bytes) {
  if (!state_bytes) return;
  zisecheck_get_state(&state, UNIT);
  memset(bytes, 0, (size_t)state_bytes);
  mpz_export(bytes, NULL, -1, 1, 0, 0, state);
}

EXPORTED void isecheck_model_set_state(const uint8_t *bytes) {
  mpz_import(state, (size_t)state_bytes, -1, 1, 0, 0, bytes);
  zisecheck_set_state(state);
}

/* 1 if the word is claimed, 0 if it is illegal, negative if the specification itself is at fault.
   rd is 0 for an instruction that has none. */
EXPORTED int isecheck_model_step(uint32_t insn, uint64_t rs1, uint64_t rs2, uint64_t rs3, uint64_t *rd) {
  static const uint64_t no_loads[MAX_ACCESSES];
  have_exception = false;
  if (setjmp(on_failure)) return STOPPED;
  *rd = zisecheck_step_in_c(insn, rs1, rs2, rs3);
  isecheck_model_set_loads(no_loads);
  if (have_exception) return STOPPED;
  return (zisecheck_flags & FLAG_FAULT) ? STRAYED : (int)(zisecheck_flags & FLAG_CLAIM);
}

/* These three tell of the last step. rd2 is its value for rd + 1, or 0. */
EXPORTED uint64_t isecheck_model_rd2(void) { return zisecheck_rd2; }

/* The bits of RegisterUse in c_model.py. */
EXPORTED int isecheck_model_use(void) {
  return zisecheck_wrote_rd | zisecheck_read_sp << 1 | zisecheck_read_rd << 2 | zisecheck_wrote_rd2 << 3;
}

EXPORTED int isecheck_model_accesses(uint8_t write[MAX_ACCESSES], uint64_t address[MAX_ACCESSES],
                                     uint64_t value[MAX_ACCESSES]) {
  const struct zisecheck_access made[] = {zisecheck_access0, zisecheck_access1, zisecheck_access2,
                                          zisecheck_access3};
  for (unsigned k = 0; k < zisecheck_accesses; k++) {
    write[k] = made[k].zis_store;
    address[k] = made[k].zaddress;
    value[k] = made[k].zdata;
  }
  return (int)zisecheck_accesses;
}

/* Writes one line: the constructor and the assembly text, or nothing if there is none. */
EXPORTED void isecheck_model_describe(uint32_t insn, FILE *out) {
  static sail_string text;
  CREATE(sail_string)(&text);
  if (!setjmp(on_failure)) zisecheck_describe(&text, insn);
  fprintf(out, "%s\n", text);
  KILL(sail_string)(&text);
}

/* Writes the type of each register, one a line. */
EXPORTED void isecheck_model_shapes(FILE *out) {
  sail_string text;
  CREATE(sail_string)(&text);
  zisecheck_shapes(&text, UNIT);
  fputs(text, out);
  KILL(sail_string)(&text);
}
