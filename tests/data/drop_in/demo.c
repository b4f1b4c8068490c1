/* A second main() that does compile. */
int main(void) { return 0; }
