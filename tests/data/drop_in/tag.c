/* aead.c includes this file, so it must not be compiled by itself as well. */
void make_tag(unsigned char *tag, const unsigned char *c, size_t size, const unsigned char *ad, size_t adlen) {
  /* absorb() is never declared. */
  const uint32_t sum = absorb(absorb(1, ad, adlen), c, size);
  for (int i = 0; i < CRYPTO_ABYTES; i++) tag[i] = sum >> 8 * i;
}

int main(void) { return fopen("self-test", "r") != NULL; }
