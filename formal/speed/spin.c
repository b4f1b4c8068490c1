/* Keeps the core busy, to time the simulator. */
int main(void) {
  for (volatile unsigned count = 0; count < 500000; count++) {
  }
  return 0;
}
