// The valid bits and handshakes of an in-order pipeline with back-pressure.
//
// The pipeline takes a request every cycle and, unless stalled, answers `Stages` cycles later. A
// stall holds only the stages that have no empty stage ahead of them.
module pipeline_control #(
  parameter int unsigned Stages = 2
) (
  input  logic              clk_i,
  input  logic              rst_ni,

  input  logic              req_valid_i,
  output logic              req_ready_o,

  output logic              rsp_valid_o,
  input  logic              rsp_ready_i,

  output logic [Stages-1:0] load_o        // enables each stage's data registers
);

  logic [Stages-1:0] valid_q, offered, ready;
  assign {rsp_valid_o, offered} = {valid_q, req_valid_i};

  for (genvar s = 0; s < Stages; s++) begin : gen_ready
    assign ready[s] = rsp_ready_i || !(&valid_q[Stages-1:s]);
  end

  assign req_ready_o = ready[0];
  assign load_o      = offered & ready;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) valid_q <= '0;
    else         valid_q <= load_o | (valid_q & ~ready);
  end

endmodule
