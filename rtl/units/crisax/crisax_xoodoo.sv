// Xoodoo: theta, the two rhos and chi apart, or a round.
module crisax_xoodoo #(
  parameter bit PROCEDURE = 0
) (
  input  ise_pkg::insn_t      insn_i,
  input  logic [11:0][31:0]   words_i,
  output crisax_pkg::effect_t effect_o
);
  import ise_pkg::*;
  import crisax_pkg::*;

  localparam logic [6:0]  OpTheta   = 7'h50;
  localparam logic [6:0]  OpRhoWest = 7'h51;
  localparam logic [6:0]  OpChi     = 7'h52;
  localparam logic [6:0]  OpRhoEast = 7'h53;
  localparam logic [6:0]  OpRound   = 7'h57;
  localparam logic [15:0] Written   = 16'h0fff;

  typedef logic [3:0][31:0] plane_t;
  typedef plane_t [2:0]     planes_t;

  // Bit (x, z) moves to (x + dx, z + dz).
  function automatic plane_t shifted(plane_t plane, int dx, logic [4:0] dz);
    plane_t result;
    for (int x = 0; x < 4; x++) result[(x+dx)%4] = rol32(plane[x], dz);
    return result;
  endfunction

  function automatic planes_t theta(planes_t a);
    plane_t parity;
    parity = a[0] ^ a[1] ^ a[2];
    return a ^ {3{shifted(parity, 1, 5'd5) ^ shifted(parity, 1, 5'd14)}};
  endfunction

  function automatic planes_t rho_west(planes_t a);
    return {shifted(a[2], 0, 5'd11), shifted(a[1], 1, 5'd0), a[0]};
  endfunction

  function automatic planes_t chi(planes_t a);
    return a ^ (~{a[0], a[2:1]} & {a[1:0], a[2]});
  endfunction

  function automatic planes_t rho_east(planes_t a);
    return {shifted(a[2], 2, 5'd8), shifted(a[1], 0, 5'd1), a[0]};
  endfunction

  if (PROCEDURE) begin : gen_procedure
    // Round 0 comes last.
    localparam logic [15:0][11:0] Iota = 192'h012_1a0_0f0_380_02c_060_014_120_0d0_3c0_038_058;

    planes_t constant;
    assign constant = planes_t'(Iota[insn_i.rs1[3:0]]);
    assign effect_o = writes(is_step(insn_i, OpRound, 10'd12), Written,
                             words_t'(rho_east(chi(rho_west(theta(words_i)) ^ constant))));
  end else begin : gen_block
    assign effect_o = writes(is_step(insn_i, OpTheta), Written, words_t'(theta(words_i))) |
                      writes(is_step(insn_i, OpRhoWest), 16'h0ff0, words_t'(rho_west(words_i))) |
                      writes(is_step(insn_i, OpChi), Written, words_t'(chi(words_i))) |
                      writes(is_step(insn_i, OpRhoEast), 16'h0ff0, words_t'(rho_east(words_i)));
  end

endmodule
