// Has two interface ports: one with a modport, and one without.
interface offload_if #(parameter int ROTATION = 1);
  typedef struct packed {
    logic [31:0] word;
    logic [3:0]  id;
  } request_t;

  logic        enable, accept, spare;
  request_t    request;
  logic [31:0] rs[2];
  logic [31:0] rotated, data;

  assign rotated = rs[0] << ROTATION | rs[0] >> 32 - ROTATION;

  modport issue(input enable, request, rs, rotated, spare, output accept);
endinterface

interface result_if;
  logic        ready;
  logic [31:0] data;
endinterface

module interface_unit (
  offload_if.issue issue,
  result_if        result
);
  assign issue.accept = issue.enable && (issue.request.word & 32'hfe00707f) == 32'h4000702b;
  always_comb result.data = issue.rotated ^ {issue.rs[1][17:0], issue.rs[1][31:18]};
endmodule
