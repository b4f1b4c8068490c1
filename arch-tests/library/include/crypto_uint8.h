#include <stdint.h>
typedef uint8_t crypto_uint8;
