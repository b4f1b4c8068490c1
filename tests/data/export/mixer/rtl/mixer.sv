`include "mixer.svh"

module mixer #(parameter int Step = 1) (
  /* verilator lint_off UNUSEDSIGNAL */  // The register numbers are the core's business.
  input  logic [31:0] word,
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic [31:0] a, b,
  output logic        mine,
  output logic [31:0] y
);
  wire pick = word[31:26] == 6'b100000 && word[14:12] == 3'b111;
  wire roll = word[31:27] == 0 && word[26:25] != 3 && word[24:20] == 0 && word[14:12] == 3'b110;
  wire less = $signed(a) < $signed(b);

  assign mine = word[6:0] == `MIXER_OPCODE && (pick || roll);
  assign y = pick ? (less != word[25] ? a : b) ^ `MIXER_SALT : 32'({a, a} >> Step * word[26:25]);
endmodule
