// SPARKLE's constants, and its ARX-box.

function sparkle_constant(i : bits(3)) -> bits(32) =
  match i {
    0b000 => 0xB7E15162, 0b001 => 0xBF715880, 0b010 => 0x38B4DA56, 0b011 => 0x324E7738,
    0b100 => 0xBB1185EB, 0b101 => 0x4F7C7B57, 0b110 => 0xCFBFA1C8, _     => 0xC2B3293D,
  }

// Alzette with the constant c. The new x is the high half of the result, and the new y the low.
function sparkle_alzette(x0 : bits(32), y0 : bits(32), c : bits(32)) -> bits(64) = {
  var x : bits(32) = x0;
  var y : bits(32) = y0;
  x = x + (y >>> 31);  y = y ^ (x >>> 24);  x = x ^ c;
  x = x + (y >>> 17);  y = y ^ (x >>> 17);  x = x ^ c;
  x = x + y;           y = y ^ (x >>> 31);  x = x ^ c;
  x = x + (y >>> 24);  y = y ^ (x >>> 16);  x = x ^ c;
  x @ y
}
