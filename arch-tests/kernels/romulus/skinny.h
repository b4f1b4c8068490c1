/* Skinny-128-384+ as Romulus-N uses it. A block, TK2 (the tweak) and TK3 (the key) are four rows,
 * each a little-endian word. TK1 is its first two rows, since the others are zero.
 *
 * Each implementation keeps what it finds worth computing ahead in a `skinny`, and has:
 *   skinny_set_key    which comes first;
 *   skinny_set_tweak  for a tweak that many calls of skinny_run will share;
 *   skinny_run_once   for a tweak that serves one block. It may forget the shared one. */
#ifndef SKINNY_H
#define SKINNY_H

#include "../common/words.h"

#if defined(FIXSLICED)
#include "skinny_fixsliced.h"
#elif defined(TABLE_ISE)
#include "skinny_table_ise.h"
#else
#include "skinny_table_base.h"
#endif

#endif
