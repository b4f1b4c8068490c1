function mixer_salted(x : bits(32)) -> bits(32) = x ^ 0x5a5a1234
