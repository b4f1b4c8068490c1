// A buffer as two inverters, since an and-inverter graph has no buffers.
(* techmap_celltype = "$_BUF_" *)
module isecheck_buffer (input A, output Y);
  wire inverted;
  \$_NOT_ first (.A(A), .Y(inverted));
  \$_NOT_ second (.A(inverted), .Y(Y));
endmodule
