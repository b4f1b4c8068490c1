/* Sail's C makes and frees a GMP number for most values, which can take over half of a model's time.
   The linker sends those calls here, where freed numbers keep their memory for the next use. */

#include "sail.h"

enum { MOST_SPARE = 256 };

static mpz_t numbers[MOST_SPARE];
static mpz_t *boxes[MOST_SPARE];
static int spare_numbers, spare_boxes;

void __real___gmpz_init(mpz_t);
void __real___gmpz_clear(mpz_t);
void __real_create_lbits(lbits *);
void __real_kill_lbits(lbits *);

/* The number's value is left over from its last use. */
static void take(mpz_t number) {
  if (spare_numbers) *number = *numbers[--spare_numbers];
  else __real___gmpz_init(number);
}

void __wrap___gmpz_init_set_ui(mpz_t number, unsigned long value) {
  take(number);
  mpz_set_ui(number, value);
}

void __wrap___gmpz_init_set_si(mpz_t number, long value) {
  take(number);
  mpz_set_si(number, value);
}

/* GMP's manual gives this field under "Integer Internals". A call would cost a tenth of the time. */
static void set_zero(mpz_t number) { number->_mp_size = 0; }

void __wrap___gmpz_init(mpz_t number) {
  take(number);
  set_zero(number);
}

void __wrap___gmpz_clear(mpz_t number) {
  if (spare_numbers < MOST_SPARE) *numbers[spare_numbers++] = *number;
  else __real___gmpz_clear(number);
}

void __wrap_create_lbits(lbits *vector) {
  if (spare_boxes) vector->bits = boxes[--spare_boxes];
  else __real_create_lbits(vector);
  vector->len = 0;
  set_zero(*vector->bits);
}

void __wrap_kill_lbits(lbits *vector) {
  if (spare_boxes < MOST_SPARE) boxes[spare_boxes++] = vector->bits;
  else __real_kill_lbits(vector);
}
