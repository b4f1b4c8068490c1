#ifndef ISECHECK_ENDIAN_H
#define ISECHECK_ENDIAN_H

#include <stdint.h>

#define __LITTLE_ENDIAN 1234
#define __BIG_ENDIAN    4321
#define __BYTE_ORDER    __LITTLE_ENDIAN
#define LITTLE_ENDIAN   __LITTLE_ENDIAN
#define BIG_ENDIAN      __BIG_ENDIAN
#define BYTE_ORDER      __BYTE_ORDER

#define htole16(x) ((uint16_t)(x))
#define htole32(x) ((uint32_t)(x))
#define htole64(x) ((uint64_t)(x))
#define htobe16    __builtin_bswap16
#define htobe32    __builtin_bswap32
#define htobe64    __builtin_bswap64
#define le16toh    htole16
#define le32toh    htole32
#define le64toh    htole64
#define be16toh    htobe16
#define be32toh    htobe32
#define be64toh    htobe64

#endif
