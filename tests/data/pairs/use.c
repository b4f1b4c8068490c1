/* Exits with the number of the first intrinsic that disagrees with plain C. */
#include "isecheck_xbutterfly.h"

static volatile unsigned long old = 1000, left = 0x35, right = 0x0f;

int main(void) {
  const unsigned long term = left ^ right;
  unsigned long second, third;
  if (isecheck_xbutterfly_acc(old, left, right) != old + term) return 1;
  if (isecheck_xbutterfly_addsub(left, right, &second) != left + right || second != left - right) return 2;
  if (isecheck_xbutterfly_step(old, left, right, &second) != old + term || second != old - term) return 3;
  const unsigned long nested =
      isecheck_xbutterfly_step(isecheck_xbutterfly_addsub(left, right, &second), left, right, &third);
  return nested == left + right + term && second == left - right && third == left + right - term ? 0 : 4;
}
