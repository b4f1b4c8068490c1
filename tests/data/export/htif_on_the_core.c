/* Lets an exported test program run on the built-in Rocket, which has no HTIF. */
#include "htif.h"
#include "isecheck.h"

void htif_write(const char *text, size_t size) { isecheck_put_bytes(text, size); }
void htif_exit(int code) { isecheck_exit(code); }
