// The wiring of GIFT-128 that its bit-sliced and fix-sliced units have in common.
package gift_pkg;
  import ise_pkg::*;

  localparam logic [1:0] OpKeyUpdstd = 2'b01;

  // Both ISEs have gift.key.updstd, under one encoding.
  function automatic logic is_key_updstd(insn_t insn);
    return is_one_source(insn, OpcodeCustom1) && insn.funct7 == {OpKeyUpdstd, 5'b00000};
  endfunction

  // Rotates every lane of `width` bits to the right. Both numbers must be constants.
  function automatic logic [31:0] ror_lanes(logic [31:0] word, int width, int distance);
    logic [31:0] rotated;
    for (int i = 0; i < 32; i++) rotated[i] = word[i-i%width+(i+distance)%width];
    return rotated;
  endfunction

  // Rotates the two halves of a word to the right, each by its own constant.
  function automatic logic [31:0] ror_halves(logic [31:0] word, int upper, int lower);
    return blend(32'hffff_0000, ror_lanes(word, 16, upper), ror_lanes(word, 16, lower));
  endfunction

  function automatic logic [31:0] key_update(logic [31:0] key);
    return ror_halves(key, 2, 12);
  endfunction

  // PermBits on the last slice. The other slices differ from it only by a rotation.
  function automatic logic [31:0] perm_bits(logic [31:0] slice);
    logic [3:0][7:0] gathered;
    gathered = slice_nibbles(slice);
    return {gathered[0], gathered[1], gathered[2], gathered[3]};
  endfunction

endpackage
