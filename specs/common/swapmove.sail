// SWAPMOVE, from which Elephant, GIFT and Romulus build their bit permutations.

// Within one word: the bits under the mask change places with those n positions above them.
function swapmove32(x : bits(32), mask : bits(32), n : range(0, 31)) -> bits(32) = {
  let differing = (x ^ (x >> n)) & mask;
  x ^ differing ^ (differing << n)
}

// Between two words: the bits of y under the mask change places with the bits of x that are
// n positions above them. One function gives the new x, and the other the new y.
function swapmove32_x(x : bits(32), y : bits(32), mask : bits(32), n : range(0, 31)) -> bits(32) =
  x ^ (((y ^ (x >> n)) & mask) << n)

function swapmove32_y(x : bits(32), y : bits(32), mask : bits(32), n : range(0, 31)) -> bits(32) =
  y ^ ((y ^ (x >> n)) & mask)
