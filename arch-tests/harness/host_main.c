/* Serves requests from the file argv[1] with the reference C, and writes replies to argv[2]. */
#include <sanitizer/asan_interface.h>
#include <stdio.h>

#include "driver.h"

static uint8_t arena[ARENA_BYTES] __attribute__((aligned(64)));

/* Under AddressSanitizer, even reading a guard byte is then a fault. */
static void poison_guards(const struct request *request) {
  ASAN_POISON_MEMORY_REGION(arena, request->arena_bytes);
  for (int i = 0; i < BUFFER_COUNT; i++) {
    ASAN_UNPOISON_MEMORY_REGION(arena + request->buffers[i].offset, request->buffers[i].size);
  }
}

int main(int argc, char **argv) {
  FILE *requests = argc == 3 ? fopen(argv[1], "rb") : NULL;
  FILE *replies = requests ? fopen(argv[2], "wb") : NULL;
  struct request request;
  if (!replies) return 2;
  while (fread(&request, sizeof request, 1, requests) == 1) {
    struct reply reply = {0, 1, 0, 0, 0};
    if (fread(arena, request.arena_bytes, 1, requests) != 1) return 2;
    poison_guards(&request);
    reply.status = (uint32_t)isecheck_call(&request, arena);
    ASAN_UNPOISON_MEMORY_REGION(arena, request.arena_bytes);
    fwrite(&reply, sizeof reply, 1, replies);
    fwrite(arena, request.arena_bytes, 1, replies);
    /* If the next call crashes, the replies so far tell which one it was. */
    if (fflush(replies)) return 2;
  }
  return 0;
}
