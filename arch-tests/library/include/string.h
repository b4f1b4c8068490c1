/* The run-time's <string.h>, and the further functions that submissions use. */
#include_next <string.h>

void *memchr(const void *data, int value, size_t size);
size_t strlen(const char *text);
int strcmp(const char *left, const char *right);
int strncmp(const char *left, const char *right, size_t size);
char *strcpy(char *to, const char *from);
char *strncpy(char *to, const char *from, size_t size);
void bzero(void *data, size_t size);
void explicit_bzero(void *data, size_t size);
