/* The Ascon permutation, and the sponge steps that its hashes and ISAP share. */
#ifndef REF_ASCON_P_H
#define REF_ASCON_P_H

#include <stddef.h>
#include <stdint.h>

enum { ASCON_STATE_BYTES = 40 };

/* Ascon v1.2 and ISAP read the state as big-endian words, and SP 800-232 as little-endian ones. */
typedef enum { ASCON_BIG_ENDIAN, ASCON_LITTLE_ENDIAN } ascon_order;

typedef struct {
    ascon_order order;
    uint8_t bytes[ASCON_STATE_BYTES];
} ascon_state;

/* A state whose first word is `iv` and whose other words are zero. */
ascon_state ascon_start(ascon_order order, uint64_t iv);

/* The last `rounds` of the 12 rounds. */
void ascon_p(ascon_state *s, unsigned rounds);

/* Adds the 1 bit that follows `used` bytes of a block. */
void ascon_pad(ascon_state *s, size_t used);

/* Flips the last bit of the state, which ends the associated data. */
void ascon_separate_domains(ascon_state *s);

/* Pads the data and absorbs it, permuting after every block. */
void ascon_absorb(ascon_state *s, size_t rate, unsigned rounds, const uint8_t *data, size_t bytes);

/* Reads the output, permuting between blocks. */
void ascon_squeeze(ascon_state *s, size_t rate, unsigned rounds, uint8_t *out, size_t bytes);

/* Kernel: 6 rounds, with the constants 0x96 to 0x4b.
 * in and out: 40 bytes, the words x0 to x4, each little-endian. */
void ascon_p6_bytes(uint8_t *out, const uint8_t *in);

#endif
