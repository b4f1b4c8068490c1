/* A program for a host, under a name that does not give it away. */
#include <sys/time.h>

int main(int argc, char **argv) { return gettimeofday(0, 0); }
