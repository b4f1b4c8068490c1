/* Submissions include this header without using it. None of its functions is here. */
#include <stddef.h>
