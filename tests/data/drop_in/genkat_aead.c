/* Stands for NIST's generator, which needs a host. */
#include <sys/stat.h>

int main(void) { return 0; }
