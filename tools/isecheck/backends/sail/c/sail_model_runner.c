/* Runs a Sail C model on rows from standard input: runner LIBRARY MODE.

   step      a row is insn, rs1, rs2, rs3 as 64-bit words; the answer is the status, rd and rd2
   describe  the same rows; the answer is a line of text
   sequence  a row is a `struct request`, and a state if it starts from one; the answer is a
             `struct effect` and the state
   dialogue  the same, but each answer is sent at once
   shapes    writes the registers' types
   reset     writes the state after reset */

#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { FROM_LAST, FROM_RESET, FROM_STATE };

struct request {
  uint64_t operands[4], loads[4], start;
};

struct effect {
  int64_t status;
  uint64_t rd, address[4], value[4];
  uint8_t write[4], accesses, use, unused[2];
  uint64_t rd2;
};

static void *library;
static int (*step)(uint32_t, uint64_t, uint64_t, uint64_t, uint64_t *);
static uint64_t (*rd2)(void);
static void (*reset)(void);
static void (*get_state)(uint8_t *);

static void run_rows(FILE *out, int describing) {
  void (*describe)(uint32_t, FILE *) = dlsym(library, "isecheck_model_describe");
  uint64_t row[4];
  while (fread(row, sizeof row, 1, stdin) == 1) {
    uint64_t answer[3] = {0, 0, 0};
    if (describing) reset();
    const int status = step((uint32_t)row[0], row[1], row[2], row[3], &answer[1]);
    answer[0] = (uint64_t)(int64_t)status;
    answer[2] = rd2();
    if (!describing) {
      fwrite(answer, sizeof answer, 1, out);
    } else if (status != 0) {
      describe((uint32_t)row[0], out);
    } else {
      fputs("-\n", out);
    }
  }
}

static void run_sequence(FILE *out, uint8_t *state, size_t size, int flushing) {
  void (*set_state)(const uint8_t *) = dlsym(library, "isecheck_model_set_state");
  void (*set_loads)(const uint64_t *) = dlsym(library, "isecheck_model_set_loads");
  int (*accesses)(uint8_t *, uint64_t *, uint64_t *) = dlsym(library, "isecheck_model_accesses");
  int (*use)(void) = dlsym(library, "isecheck_model_use");
  struct request request;
  while (fread(&request, sizeof request, 1, stdin) == 1) {
    if (request.start == FROM_RESET) reset();
    if (request.start == FROM_STATE) {
      if (fread(state, 1, size, stdin) != size) return;
      set_state(state);
    }
    set_loads(request.loads);
    const uint64_t *row = request.operands;
    struct effect effect = {0};
    effect.status = step((uint32_t)row[0], row[1], row[2], row[3], &effect.rd);
    effect.accesses = (uint8_t)accesses(effect.write, effect.address, effect.value);
    effect.use = (uint8_t)use();
    effect.rd2 = rd2();
    get_state(state);
    fwrite(&effect, sizeof effect, 1, out);
    fwrite(state, 1, size, out);
    if (flushing) fflush(out);
  }
}

int main(int argc, char **argv) {
  library = argc == 3 ? dlopen(argv[1], RTLD_NOW) : NULL;
  if (!library) {
    fprintf(stderr, "cannot load the model: %s\n", argc == 3 ? dlerror() : "wrong arguments");
    return 2;
  }
  void (*init)(void) = dlsym(library, "isecheck_model_init");
  void (*shapes)(FILE *) = dlsym(library, "isecheck_model_shapes");
  int (*state_bytes)(void) = dlsym(library, "isecheck_model_state_bytes");
  step = dlsym(library, "isecheck_model_step");
  rd2 = dlsym(library, "isecheck_model_rd2");
  reset = dlsym(library, "isecheck_model_reset");
  get_state = dlsym(library, "isecheck_model_get_state");

  /* A print in the specification must not land among the answers. */
  FILE *out = fdopen(dup(STDOUT_FILENO), "w");
  dup2(STDERR_FILENO, STDOUT_FILENO);

  init();
  const size_t size = (size_t)state_bytes();
  uint8_t *state = malloc(size + 1);
  const char *mode = argv[2];
  if (strcmp(mode, "shapes") == 0) {
    shapes(out);
  } else if (strcmp(mode, "reset") == 0) {
    get_state(state);
    fwrite(state, 1, size, out);
  } else if (strcmp(mode, "sequence") == 0 || strcmp(mode, "dialogue") == 0) {
    run_sequence(out, state, size, strcmp(mode, "dialogue") == 0);
  } else {
    run_rows(out, strcmp(mode, "describe") == 0);
  }
  free(state);
  return fclose(out) != 0;
}
