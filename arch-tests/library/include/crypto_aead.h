/* SUPERCOP generates this header, so submissions often lack it. */
#include "supercop.h"
