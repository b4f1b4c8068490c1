// A right Xoodyak unit that uses each construct which tools could read differently.
// Every block leaves zero in its bit of z.
module my_unit (
  input  logic [31:0] insn_i, rs1_i, rs2_i,
  output logic        claim_o,
  output logic [31:0] rd_o
);
  logic [24:0] z;
  wire  [2:0]  s = rs2_i[2:0];
  assign claim_o = (insn_i & 32'hfe00707f) == 32'h4000702b;
  assign rd_o = {rs1_i[26:0], rs1_i[31:27]} ^ {rs2_i[17:0], rs2_i[31:18]} ^ z;

  // Promises that are kept.
  always_comb unique case (s[1:0]) 0, 1: z[0] = 0; 2: z[0] = s[0]; 3: z[0] = !s[0]; endcase
  always_comb unique case (1'b1) s[0]: z[1] = !s[0]; s[1] & !s[0]: z[1] = s[0]; default: z[1] = 0; endcase
  always_comb unique case (1'b1) s[0]: z[2] = 0; !s[0]: z[2] = s[0]; endcase
  always @* casez (s) // synopsys full_case
    3'b??1: z[3] = 0;
    3'b?1?: z[3] = s[0];
    3'b?00: z[3] = s[1];
  endcase
  // This one is broken only on words that are not claimed.
  always @* (* full_case, parallel_case *) case (insn_i[5]) 1: z[4] = 0; endcase
  always_comb unique if (s == 1) z[5] = 0; else if (s == 2) z[5] = s[0]; else if (s > 2 || s == 0) z[5] = 0;
  always_comb begin
    z[6] = 0;
    unique0 if (s == 1) z[6] = s[1]; else if (s == 2) z[6] = s[0];
  end
  function automatic pick(input [1:0] v);
    unique case (v) 0: return 0; 1: return v[1]; endcase
  endfunction
  assign z[7] = pick({1'b0, s[0]});

  // Arrays that are indexed within their range.
  (* rom_style = "block" *) logic rom[4];
  initial for (int n = 0; n < 4; n++) rom[n] = n[0];
  assign z[8] = rom[s[1:0]] ^ s[0];
  logic marks[4];
  always_comb begin marks = '{default: 0}; marks[32'(s[1:0])] = 1; z[9] = !marks[s[1:0]]; end

  // Static subroutines that carry nothing from call to call.
  function [2:0] invert(input [2:0] v);
    reg [2:0] t;
    integer n;
    begin
      for (n = 0; n < 3; n = n + 1) t[n] = ~v[n];
      invert = t;
    end
  endfunction
  reg [2:0] inverted;
  always @* inverted = invert(s);
  always @* z[10] = invert(inverted) != s;
  function look_up(input v); reg [1:0] entries = 2'b10; look_up = entries[v]; endfunction
  assign z[11] = look_up(s[0]) ^ s[0];
  task copy(input v, output o); o = v; endtask
  logic copied;
  always @* begin copy(s[0], copied); z[12] = copied ^ s[0]; end

  // Variables that are written before they are read, and whole sensitivity lists.
  integer i, k;
  reg [3:0] carry;
  reg [2:0] d;
  always @* for (i = 0; i < 3; i = i + 1) d[i] = s[i];
  always @(d or s) begin
    carry[0] = 0;
    for (i = 0; i < 3; i = i + 1) begin k = i + 1; carry[k] = carry[i] | d[i] ^ s[i]; end
    z[13] = carry[3];
  end
  logic [1:0] halves;
  assign halves[0] = s[0];
  always_comb begin halves[1] = halves[0]; z[14] = halves[1] ^ s[0]; end
  struct packed {logic a, b;} pair;
  always_comb begin pair.a = s[0]; pair.b = pair.a; z[15] = ^pair; end
  logic late, settled;
  always @* begin late <= s[0]; settled <= late ^ s[0]; end
  assign z[16] = settled;
  wire fixed[2];
  assign fixed[0] = 0, fixed[1] = 1;
  always @(s) z[17] = fixed[s[0]] ^ s[0];
  function automatic peek(); return s[0]; endfunction
  always_comb z[18] = peek() ^ s[0];
  logic [2:0] bits;
  always_comb begin
    foreach (bits[n]) bits[n] = s[n];
    z[19] = |s;
    for (int n = 0; n < 3; n++) if (bits[n]) begin z[19] = 0; break; end
  end

  // Code that cannot affect an output.
  logic unused = ^insn_i[24:15];
  logic zero = 0;
  assign #1 z[20] = zero;
  always_comb begin
    z[21] = 0;
    if (s === 'x) $error("unknown at %t", $time);
    assert (s < 8) else $fatal(1);
  end
`ifndef SYNTHESIS
  int seen = 0;
  always @(s) begin #1 seen++; end
  sequence odd; s[0]; endsequence
  assert property (@(posedge s[1]) odd |-> seen > 0);
  initial begin wait (seen < 0); $finish; end
`endif
  // synopsys translate_off
  always @(s) if ($isunknown(s)) $display("x");
  // synopsys translate_on

  // Other text for each tool, and the same circuit.
`ifdef VERILATOR
  assign z[24:22] = s & ~s;
`elsif SYNTHESIS
  assign z[24:22] = claim_o ? '0 : 'x;
`else
  assign z[24:22] = 0;
`endif
endmodule
