// A register file that keeps only the entry at `index`. Reading any other gives any value, which
// only adds behaviours. watch_one_entry.ys connects `index` and `value`.
(* techmap_celltype = "$mem_v2" *)
module isecheck_one_entry (RD_CLK, RD_EN, RD_ARST, RD_SRST, RD_ADDR, RD_DATA, WR_CLK, WR_EN, WR_ADDR, WR_DATA);
  parameter MEMID = "", SIZE = 1, OFFSET = 0, ABITS = 5, WIDTH = 1, INIT = 0, RD_PORTS = 1, WR_PORTS = 1;
  parameter RD_CLK_ENABLE = 0, RD_CLK_POLARITY = 0, RD_TRANSPARENCY_MASK = 0, RD_COLLISION_X_MASK = 0;
  parameter RD_WIDE_CONTINUATION = 0, RD_CE_OVER_SRST = 0, RD_ARST_VALUE = 0, RD_SRST_VALUE = 0;
  parameter RD_INIT_VALUE = 0, WR_CLK_ENABLE = 0, WR_CLK_POLARITY = 0, WR_PRIORITY_MASK = 0;
  parameter WR_WIDE_CONTINUATION = 0;
  input [RD_PORTS-1:0] RD_CLK, RD_EN, RD_ARST, RD_SRST;
  input [RD_PORTS*ABITS-1:0] RD_ADDR;
  output [RD_PORTS*WIDTH-1:0] RD_DATA;
  input [WR_PORTS-1:0] WR_CLK;
  input [WR_PORTS*WIDTH-1:0] WR_EN, WR_DATA;
  input [WR_PORTS*ABITS-1:0] WR_ADDR;

  wire _TECHMAP_FAIL_ = RD_CLK_ENABLE != 0 || OFFSET != 0;

  (* keep *) wire [4:0] index;
  (* keep *) wire [WIDTH-1:0] value;

  // The entry before each write port, and after the last.
  wire [(WR_PORTS+1)*WIDTH-1:0] written;
  assign written[WIDTH-1:0] = value;
  \$dff #(.WIDTH(WIDTH), .CLK_POLARITY(1'b1))
    entry (.CLK(WR_CLK[0]), .D(written[WR_PORTS*WIDTH +: WIDTH]), .Q(value));

  genvar i;
  for (i = 0; i < WR_PORTS; i = i + 1) begin : write
    wire [WIDTH-1:0] old = written[i*WIDTH +: WIDTH], enable = WR_EN[i*WIDTH +: WIDTH];
    assign written[(i+1)*WIDTH +: WIDTH] =
        WR_ADDR[i*ABITS +: ABITS] == index ? enable & WR_DATA[i*WIDTH +: WIDTH] | ~enable & old : old;
  end
  for (i = 0; i < RD_PORTS; i = i + 1) begin : port
    wire [ABITS-1:0] address = RD_ADDR[i*ABITS +: ABITS], last_address;
    wire [WIDTH-1:0] fresh, last;
    wire was_written;
`ifdef STEADY_READS
    // An entry that is read twice in a row, with no write between, reads the same.
    wire [WIDTH-1:0] other = address == last_address && !was_written ? last : fresh;
    \$dff #(.WIDTH(WIDTH + ABITS + 1), .CLK_POLARITY(1'b1))
      history (.CLK(WR_CLK[0]), .D({other, address, |WR_EN}), .Q({last, last_address, was_written}));
`else
    wire [WIDTH-1:0] other = fresh;
`endif
    \$anyseq #(.WIDTH(WIDTH)) any (.Y(fresh));
    assign RD_DATA[i*WIDTH +: WIDTH] = address == index && index < SIZE ? value : other;
  end
endmodule
