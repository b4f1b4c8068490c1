// Counts up to five. `stray` is never set, but an induction may start where it is.
module isecheck_proof (
  input  logic       clk_i, up,
  output logic [2:0] count,
  output logic       stray
);
  initial {count, stray} = 0;
  always_ff @(posedge clk_i) begin
    if (up && count < 5) count <= count + 1;
    stray <= stray ^ (count == 7);
  end

  always_comb NeverStrays: assert (!(stray && up));
  always_comb NeverFive: assert (count != 5);
endmodule
