#include <stdint.h>
typedef uint32_t crypto_uint32;
