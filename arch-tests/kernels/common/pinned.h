/* Lets C keep a state in registers across calls of an assembly routine.
 *
 * Such a routine takes and returns the state in fixed registers, and is called with `jal t0`:
 * Rocket predicts returns through t0 as it does those through ra, and its caller stays a leaf. */
#ifndef KERNELS_PINNED_H
#define KERNELS_PINNED_H

#define QUOTE(text) #text
#define REGISTER_NAME(alias) QUOTE(alias)

/* Declares a variable that an asm statement finds in the given register. */
#define PINNED(variable, alias, value) \
  register uint32_t variable __asm__(REGISTER_NAME(alias)) = (value)

#endif
