// The decoder and arithmetic of the SPARKLE ISE, for its combinational and pipelined units.
package sparkle_pkg;
  import ise_pkg::*;

  typedef enum logic [1:0] {
    OpEll,
    OpRcon,
    OpAlzetteX,
    OpAlzetteY
  } op_e;

  typedef struct packed {
    op_e        op;
    logic [2:0] rcon_index;
  } control_t;

  // The two words of one of SPARKLE's branches.
  typedef struct packed {
    logic [31:0] x;
    logic [31:0] y;
  } branch_t;

  // funct7, or as many of its leading bits as are constant.
  localparam logic [6:0] Funct7Ell     = 7'b0000010;
  localparam logic [3:0] PrefixRcon    = 4'b0000;
  localparam logic [2:0] PrefixAlzette = 3'b100;

  // From constant 7 down to constant 0.
  localparam logic [7:0][31:0] Rcon = {
    32'hc2b3_293d, 32'hcfbf_a1c8, 32'h4f7c_7b57, 32'hbb11_85eb,
    32'h324e_7738, 32'h38b4_da56, 32'hbf71_5880, 32'hb7e1_5162
  };

  // Alzette's rotations, from round 3 down to round 0.
  localparam logic [3:0][4:0] RotationOfY = {5'd24, 5'd0, 5'd17, 5'd31};
  localparam logic [3:0][4:0] RotationOfX = {5'd16, 5'd31, 5'd17, 5'd24};

  function automatic logic is_ell(insn_t insn);
    return is_two_source(insn, OpcodeCustom3) && insn.funct7 == Funct7Ell;
  endfunction

  function automatic logic is_rcon(insn_t insn);
    return is_one_source(insn, OpcodeCustom2) && insn.funct7[6:3] == PrefixRcon;
  endfunction

  function automatic logic is_alzette(insn_t insn);
    return is_two_source(insn, OpcodeCustom2) && insn.funct7[6:4] == PrefixAlzette;
  endfunction

  function automatic logic is_sparkle(insn_t insn);
    return is_ell(insn) || is_rcon(insn) || is_alzette(insn);
  endfunction

  function automatic control_t decode(insn_t insn);
    control_t control;
    control.rcon_index = insn.funct7[2:0];
    if (is_alzette(insn)) control.op = insn.funct7[3] ? OpAlzetteY : OpAlzetteX;
    else                  control.op = is_rcon(insn) ? OpRcon : OpEll;
    return control;
  endfunction

  function automatic branch_t alzette_round(branch_t branch, logic [1:0] round,
                                            logic [2:0] rcon_index);
    logic [31:0] sum;
    sum = branch.x + ror32(branch.y, RotationOfY[round]);
    return '{x: sum ^ Rcon[rcon_index], y: branch.y ^ ror32(sum, RotationOfX[round])};
  endfunction

  // Picks a word of Alzette's output, or computes one of the linear instructions on the operands.
  function automatic logic [31:0] result(control_t control, branch_t operands, branch_t boxed);
    logic [31:0] sum;
    sum = operands.x ^ (control.op == OpRcon ? Rcon[control.rcon_index] : operands.y);
    case (control.op)
      OpEll:      return {sum[15:0], sum[31:16] ^ sum[15:0]};
      OpRcon:     return sum;
      OpAlzetteX: return boxed.x;
      default:    return boxed.y;
    endcase
  endfunction

endpackage
