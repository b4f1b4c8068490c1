// What Zkne and Zknd share on RV32: the field of AES (FIPS 197), and the choice of a byte.

// Multiplication in GF(2^8) modulo x^8 + x^4 + x^3 + x + 1, by Horner's rule.
function aes32_multiply(a : bits(8), b : bits(8)) -> bits(8) = {
  var product : bits(8) = 0x00;
  foreach (i from 7 downto 0) {
    product = (product[6..0] @ 0b0) ^ (if product[7..7] == 0b1 then 0x1B else 0x00);
    if b[i..i] == 0b1 then product = product ^ a
  };
  product
}

// x^254, which is the inverse of x and takes zero to zero.
function aes32_invert(x : bits(8)) -> bits(8) = {
  // Each pass turns x^(2^k - 1) into x^(2^(k + 1) - 1).
  var power : bits(8) = x;
  foreach (k from 1 to 6) {
    power = aes32_multiply(aes32_multiply(power, power), x)
  };
  aes32_multiply(power, power)
}

function aes32_select_byte(word : bits(32), bs : bits(2)) -> bits(8) = (word >> (bs @ 0b000))[7..0]

// Adds to a column what its byte bs contributes, given that contribution as if from byte 0.
function aes32_accumulate(column : bits(32), contribution : bits(32), bs : bits(2)) -> bits(32) =
  column ^ (contribution <<< (bs @ 0b000))
