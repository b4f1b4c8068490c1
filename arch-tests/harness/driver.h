/* Requests and replies of the driver. backends/software/calls.py writes the one and reads the other. */
#ifndef ISECHECK_DRIVER_H
#define ISECHECK_DRIVER_H

#include <stddef.h>
#include <stdint.h>

#define ARENA_BYTES (1 << 22)

enum { CALL_ENCRYPT, CALL_DECRYPT, CALL_HASH, CALL_FIRST_KERNEL };
enum {
  BUFFER_OUTPUT, BUFFER_MESSAGE, BUFFER_ASSOCIATED, BUFFER_NONCE, BUFFER_KEY, BUFFER_LENGTH,
  BUFFER_COUNT
};

/* The arena's contents follow it: every buffer, with guard bytes between them. */
struct request {
  uint32_t operation, repeat, arena_bytes;
  uint32_t cold; /* the core empties its caches before the first of the repeats */
  struct {
    uint32_t offset; /* 0 for NULL */
    uint32_t size;
  } buffers[BUFFER_COUNT];
};

/* The arena's contents after the call follow it. The host fills in only the status. */
struct reply {
  uint32_t status, measured_calls, function, clobbered, clock;
};

/* Makes the call on the buffers in the arena, and returns its status. */
int isecheck_call(const struct request *request, uint8_t *arena);

#endif
