/* Serves the requests in the simulator's input. Nothing here branches on the contents of a buffer. */
#include "driver.h"
#include "isecheck.h"
#include "isecheck_measure.h"

typedef uint32_t __attribute__((may_alias)) word;

/* Shared with trampoline.S. */
isecheck_function *isecheck_target;
uint32_t isecheck_reply_number, isecheck_clobbered, isecheck_cold;
void isecheck_trampoline(void);

static uint32_t measured_calls;
/* Every call has its buffers at the same addresses, so a repeated one finds them in the cache. */
static uint8_t arena[ARENA_BYTES] __attribute__((aligned(64)));

isecheck_function *isecheck_measured(isecheck_function *function) {
  isecheck_target = function;
  measured_calls++;
  return isecheck_trampoline;
}

static void fill_arena(const word *from, uint32_t size) {
  for (word *to = (word *)arena; to != (word *)(arena + size); to += 4, from += 4) {
    const uint32_t a = from[0], b = from[1], c = from[2], d = from[3];
    to[0] = a, to[1] = b, to[2] = c, to[3] = d;
  }
}

static void serve(const struct request *request) {
  measured_calls = isecheck_clobbered = 0;
  fill_arena((const word *)(request + 1), request->arena_bytes);
  isecheck_put32((uint32_t)isecheck_call(request, arena));
  isecheck_put32(measured_calls);
  isecheck_put32((uint32_t)(uintptr_t)isecheck_target);
  isecheck_put32(isecheck_clobbered);
  isecheck_put32((uint32_t)isecheck_cycles());
  isecheck_put_bytes(arena, request->arena_bytes);
  isecheck_reply_number++;
}

int main(void) {
  for (const uint8_t *next = isecheck_input; next < isecheck_input + isecheck_input_size;) {
    const struct request *request = (const void *)next;
    for (uint32_t i = 0; i < request->repeat; i++) {
      isecheck_cold = i ? 0 : request->cold;
      serve(request);
    }
    next += sizeof *request + request->arena_bytes;
  }
  return 0;
}
