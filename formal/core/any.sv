// Any value, in every cycle. An undriven net would not do: each of its readers would get its own.
(* blackbox *)
module isecheck_any #(
  parameter int WIDTH = 1
) (
  output logic [WIDTH-1:0] Y
);
endmodule
