// A register file in which no value overwrites another, after the latency-optimised eLIMInate core
// (Cheng's thesis, section 9.5.2). Of 33 physical registers, one is spare and holds zero. A write goes to
// the spare one, while the register that it replaces is cleared and becomes the spare.
module isecheck_renaming_registers (
  input  logic        clk_i,
  input  logic        rst_ni,

  input  logic [4:0]  raddr_a_i,
  output logic [31:0] rdata_a_o,
  input  logic [4:0]  raddr_b_i,
  output logic [31:0] rdata_b_o,
  input  logic [4:0]  raddr_c_i,
  output logic [31:0] rdata_c_o,

  input  logic [4:0]  waddr_a_i,
  input  logic [31:0] wdata_a_i,
  input  logic        we_a_i
);
  logic [31:0] physical[33];
  logic [5:0]  home[32];  // where each architectural register lives
  logic [5:0]  spare_q, replaced;
  logic        write;

  assign write    = we_a_i && waddr_a_i != '0;
  assign replaced = home[waddr_a_i];

  assign rdata_a_o = physical[home[raddr_a_i]];
  assign rdata_b_o = physical[home[raddr_b_i]];
  assign rdata_c_o = physical[home[raddr_c_i]];

  // x0 never moves.
  assign home[0]     = '0;
  assign physical[0] = '0;

  for (genvar i = 1; i < 32; i++) begin : gen_home
    logic [5:0] home_q;

    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) home_q <= 6'(i);
      else if (write && waddr_a_i == 5'(i)) home_q <= spare_q;
    end

    assign home[i] = home_q;
  end

  for (genvar i = 1; i < 33; i++) begin : gen_physical
    logic [31:0] value_q;

    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) value_q <= '0;
      else if (write && replaced == 6'(i)) value_q <= '0;
      else if (write && spare_q == 6'(i)) value_q <= wdata_a_i;
    end

    assign physical[i] = value_q;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) spare_q <= 6'd32;
    else if (write) spare_q <= replaced;
  end
endmodule
