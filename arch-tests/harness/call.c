/* Turns a request into a call, on the host and on the core.
 * ISECHECK_KIND_x names the algorithm's kind, and ISECHECK_KERNELS is KERNEL(f) KERNEL(g) ... */
#include "crypto_api.h"
#include "driver.h"
#include "isecheck_measure.h"

/* An implementation for the core may leave out some kernels. */
#ifdef ISECHECK_ON_HOST
#define KERNEL(name) void name(uint8_t *out, const uint8_t *in);
#else
#define KERNEL(name) __attribute__((weak)) void name(uint8_t *out, const uint8_t *in);
#endif
ISECHECK_KERNELS
#undef KERNEL

#define KERNEL(name) name,
static void (*const isecheck_kernels[])(uint8_t *, const uint8_t *) = {ISECHECK_KERNELS NULL};

static uint8_t *pointer(uint8_t *arena, uint32_t offset) { return offset ? arena + offset : NULL; }

#define AT(name)    pointer(arena, request->buffers[BUFFER_##name].offset)
#define SIZE(name)  (request->buffers[BUFFER_##name].size)
#define LENGTH_CELL ((unsigned long long *)(void *)AT(LENGTH))

int isecheck_call(const struct request *request, uint8_t *arena) {
  switch (request->operation) {
#if defined ISECHECK_KIND_AEAD
    case CALL_ENCRYPT:
      return ISECHECK_MEASURE(crypto_aead_encrypt, AT(OUTPUT), LENGTH_CELL, AT(MESSAGE), SIZE(MESSAGE),
                              AT(ASSOCIATED), SIZE(ASSOCIATED), NULL, AT(NONCE), AT(KEY));
    case CALL_DECRYPT:
      return ISECHECK_MEASURE(crypto_aead_decrypt, AT(OUTPUT), LENGTH_CELL, NULL, AT(MESSAGE),
                              SIZE(MESSAGE), AT(ASSOCIATED), SIZE(ASSOCIATED), AT(NONCE), AT(KEY));
#elif defined ISECHECK_KIND_HASH
    case CALL_HASH:
      return ISECHECK_MEASURE(crypto_hash, AT(OUTPUT), AT(MESSAGE), SIZE(MESSAGE));
#elif defined ISECHECK_KIND_XOF
    case CALL_HASH:
      return ISECHECK_MEASURE(crypto_xof, AT(OUTPUT), SIZE(OUTPUT), AT(MESSAGE), SIZE(MESSAGE));
#elif defined ISECHECK_KIND_CXOF
    case CALL_HASH:
      return ISECHECK_MEASURE(crypto_cxof, AT(OUTPUT), SIZE(OUTPUT), AT(MESSAGE), SIZE(MESSAGE),
                              AT(ASSOCIATED), SIZE(ASSOCIATED));
#endif
    default:
      /* The kernel's own code makes the measured call. */
      isecheck_kernels[request->operation - CALL_FIRST_KERNEL](AT(OUTPUT), AT(MESSAGE));
      return 0;
  }
}
