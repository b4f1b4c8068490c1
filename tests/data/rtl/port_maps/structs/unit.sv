// Takes its request and gives its response as structs, whose types the parent supplies.
module struct_unit #(
  parameter int  WIDTH      = 8,
  parameter type word_t     = logic,
  parameter type request_t  = logic,
  parameter type response_t = logic
) (
  input  request_t   request_i,
  input  logic [4:0] amounts_i[2],
  output response_t  response_o
);
  function automatic word_t rotated(word_t x, logic [4:0] n);
    return x << n | x >> WIDTH - int'(n);
  endfunction

  assign response_o.accept = request_i.enable && (request_i.word & 32'hfe00707f) == 32'h4000702b;
  assign response_o.data   = rotated(request_i.rs[0], amounts_i[0]) ^ rotated(request_i.rs[1], amounts_i[1]);
endmodule
