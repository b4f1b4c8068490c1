/* Runs a Sail C model on rows from standard input: runner LIBRARY step|describe.
   A row is insn, rs1, rs2, rs3 as 64-bit words; `step` answers with the status and rd. */

#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

int main(int argc, char **argv) {
  void *library = argc == 3 ? dlopen(argv[1], RTLD_NOW) : NULL;
  if (!library) {
    fprintf(stderr, "cannot load the model: %s\n", argc == 3 ? dlerror() : "wrong arguments");
    return 2;
  }
  void (*init)(void) = dlsym(library, "isecheck_model_init");
  int (*step)(uint32_t, uint64_t, uint64_t, uint64_t, uint64_t *) = dlsym(library, "isecheck_model_step");
  void (*describe)(uint32_t, FILE *) = dlsym(library, "isecheck_model_describe");

  /* A print in the specification must not land among the answers. */
  FILE *out = fdopen(dup(STDOUT_FILENO), "w");
  dup2(STDERR_FILENO, STDOUT_FILENO);

  const int describing = strcmp(argv[2], "describe") == 0;
  uint64_t row[4];
  init();
  while (fread(row, sizeof row, 1, stdin) == 1) {
    uint64_t answer[2] = {0, 0};
    const int status = step((uint32_t)row[0], row[1], row[2], row[3], &answer[1]);
    answer[0] = (uint64_t)(int64_t)status;
    if (!describing) {
      fwrite(answer, sizeof answer, 1, out);
    } else if (status != 0) {
      describe((uint32_t)row[0], out);
    } else {
      fputs("-\n", out);
    }
  }
  return fclose(out) != 0;
}
