#include <stdint.h>
typedef uint64_t crypto_uint64;
