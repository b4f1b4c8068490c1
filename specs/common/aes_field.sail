// The field of AES (FIPS 197).

// Multiplication in GF(2^8) modulo x^8 + x^4 + x^3 + x + 1, by Horner's rule.
function aes_field_multiply(a : bits(8), b : bits(8)) -> bits(8) = {
  var product : bits(8) = 0x00;
  foreach (i from 7 downto 0) {
    product = (product[6..0] @ 0b0) ^ (if product[7..7] == 0b1 then 0x1B else 0x00);
    if b[i..i] == 0b1 then product = product ^ a
  };
  product
}

// x^254, which is the inverse of x and takes zero to zero.
function aes_field_invert(x : bits(8)) -> bits(8) = {
  // Each pass turns x^(2^k - 1) into x^(2^(k + 1) - 1).
  var power : bits(8) = x;
  foreach (k from 1 to 6) {
    power = aes_field_multiply(aes_field_multiply(power, power), x)
  };
  aes_field_multiply(power, power)
}
