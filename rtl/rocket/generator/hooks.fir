circuit Hooks :
  ; Hooks.scala appends the body of `Hooks` to Rocket's pipeline, where the last connection wins.
  extmodule isecheck_pipeline :
    input clk_i : Clock
    input rst_i : UInt<1>
    input id_valid_i : UInt<1>
    input id_insn_i : UInt<32>
    input id_base_legal_i : UInt<1>
    input id_advance_i : UInt<1>
    input id_access_i : UInt<1>
    input id_rocc_busy_i : UInt<1>
    input id_rs1_register_i : UInt<5>
    input id_rs2_register_i : UInt<5>
    output id_rs3_register_o : UInt<5>
    input id_rs3_i : UInt<$XLEN>
    input scoreboard_i : UInt<32>
    output id_refuse_o : UInt<1>
    output id_execute_o : UInt<1>
    output id_pipelined_o : UInt<1>
    output id_like_multiply_o : UInt<1>
    output id_reads_rs1_o : UInt<1>
    output id_reads_rs2_o : UInt<1>
    output id_writes_o : UInt<1>
    output id_stall_o : UInt<1>
    output id_load_use_o : UInt<1>
    input ex_execute_i : UInt<1>
    input ex_pipelined_i : UInt<1>
    input ex_rocc_i : UInt<1>
    input ex_insn_i : UInt<32>
    input ex_rs1_i : UInt<$XLEN>
    input ex_rs2_i : UInt<$XLEN>
    input ex_rs1_path_i : UInt<2>
    input ex_rs2_path_i : UInt<2>
    input ex_writes_i : UInt<1>
    input ex_late_i : UInt<1>
    output ex_result_o : UInt<$XLEN>
    input mem_writes_i : UInt<1>
    input mem_rd_i : UInt<5>
    input mem_late_i : UInt<1>
    input mem_access_i : UInt<1>
    input mem_value_i : UInt<$XLEN>
    output mem_result_o : UInt<$XLEN>
    input wb_retire_i : UInt<1>
    input wb_trap_i : UInt<1>
    input wb_replay_i : UInt<1>
    input wb_cause_i : UInt<8>
    input wb_pc_i : UInt<32>
    input wb_insn_i : UInt<32>
    input wb_raw_insn_i : UInt<32>
    input wb_writes_i : UInt<1>
    input wb_late_i : UInt<1>
    input wb_access_i : UInt<1>
    input wb_unit_i : UInt<1>
    input wb_value_i : UInt<$XLEN>
    input wb_load_value_i : UInt<$XLEN>
    output wb_result_o : UInt<$XLEN>
    input rf_write_i : UInt<1>
    input rf_late_i : UInt<1>
    input rf_rd_i : UInt<5>
    input rf_value_i : UInt<$XLEN>
    output rf_second_o : UInt<5>
    output rf_second_value_o : UInt<$XLEN>
    defname = isecheck_pipeline
    parameter XLEN = $XLEN

  module Hooks :
    hooks.clk_i <= clock
    hooks.rst_i <= reset

    hooks.id_valid_i <= ibuf.io.inst[0].valid
    hooks.id_insn_i <= ibuf.io.inst[0].bits.raw
    hooks.id_base_legal_i <= base_legal
    hooks.id_advance_i <= not(ctrl_killd)
    hooks.id_access_i <= id_ctrl.mem
    hooks.id_rocc_busy_i <= id_rocc_busy
    hooks.id_rs1_register_i <= mux(id_ctrl.rxs1, ibuf.io.inst[0].bits.inst.rs1, UInt(0))
    hooks.id_rs2_register_i <= mux(id_ctrl.rxs2, ibuf.io.inst[0].bits.inst.rs2, UInt(0))
    ; Rocket stores register n at index 31 - n.
    read mport third_port = register_file[not(hooks.id_rs3_register_o)], clock
    hooks.id_rs3_i <= third_port
    hooks.scoreboard_i <= scoreboard

    id_scie_decoder.unpipelined <= hooks.id_execute_o
    id_scie_decoder.pipelined <= hooks.id_pipelined_o
    when hooks.id_load_use_o :
      id_load_use <= UInt(1)
    when hooks.id_refuse_o :
      id_ctrl.legal <= UInt(0)
    ; The decoder is minimised on the assumption that these words trap: trust none of its outputs.
    when or(hooks.id_execute_o, hooks.id_pipelined_o) :
      id_ctrl.legal <= UInt(1)
      id_ctrl.scie <= UInt(1)
      id_ctrl.rxs1 <= hooks.id_reads_rs1_o
      id_ctrl.rxs2 <= hooks.id_reads_rs2_o
      id_ctrl.wxd <= hooks.id_writes_o
      id_ctrl.rocc <= UInt(0)
      id_ctrl.branch <= UInt(0)
      id_ctrl.jal <= UInt(0)
      id_ctrl.jalr <= UInt(0)
      id_ctrl.mem <= UInt(0)
      id_ctrl.mem_cmd <= UInt(0)
      id_ctrl.mul <= hooks.id_like_multiply_o
      id_ctrl.div <= UInt(0)
      id_ctrl.csr <= UInt(0)
      id_ctrl.fence <= UInt(0)
      id_ctrl.fence_i <= UInt(0)
      id_ctrl.amo <= UInt(0)
      id_ctrl.fp <= UInt(0)
      id_ctrl.dp <= UInt(0)
      id_ctrl.rfs1 <= UInt(0)
      id_ctrl.rfs2 <= UInt(0)
      id_ctrl.rfs3 <= UInt(0)
      id_ctrl.wfd <= UInt(0)

    hooks.ex_execute_i <= and(ex_reg_valid, ex_scie_unpipelined)
    hooks.ex_pipelined_i <= and(ex_reg_valid, ex_scie_pipelined)
    hooks.ex_rocc_i <= and(ex_reg_valid, ex_ctrl.rocc)
    hooks.ex_insn_i <= ex_reg_inst
    hooks.ex_rs1_i <= ex_rs_0
    hooks.ex_rs2_i <= ex_rs_1
    hooks.ex_rs1_path_i <= mux(ex_reg_rs_bypass[0], ex_reg_rs_lsb[0], UInt(0))
    hooks.ex_rs2_path_i <= mux(ex_reg_rs_bypass[1], ex_reg_rs_lsb[1], UInt(0))
    hooks.ex_writes_i <= and(ex_reg_valid, ex_ctrl.wxd)
    hooks.ex_late_i <= ex_cannot_bypass

    hooks.mem_writes_i <= and(mem_reg_valid, mem_ctrl.wxd)
    hooks.mem_rd_i <= mem_waddr
    hooks.mem_late_i <= mem_cannot_bypass
    hooks.mem_access_i <= mem_ctrl.mem
    hooks.mem_value_i <= mem_reg_wdata

    hooks.wb_retire_i <= wb_valid
    hooks.wb_trap_i <= wb_xcpt
    hooks.wb_replay_i <= replay_wb
    hooks.wb_cause_i <= bits(wb_cause, 7, 0)
    hooks.wb_pc_i <= bits(wb_reg_pc, 31, 0)
    hooks.wb_insn_i <= wb_reg_inst
    hooks.wb_raw_insn_i <= wb_reg_raw_inst
    hooks.wb_writes_i <= and(wb_reg_valid, wb_ctrl.wxd)
    hooks.wb_late_i <= wb_set_sboard
    hooks.wb_access_i <= wb_ctrl.mem
    hooks.wb_unit_i <= or(wb_ctrl.scie, wb_ctrl.rocc)
    hooks.wb_value_i <= wb_reg_wdata
    hooks.wb_load_value_i <= dcache_bypass_data

    hooks.rf_write_i <= rf_wen
    hooks.rf_late_i <= ll_wen
    hooks.rf_rd_i <= rf_waddr
    hooks.rf_value_i <= rf_wdata
    when neq(hooks.rf_second_o, UInt(0)) :
      write mport second_port = register_file[not(hooks.rf_second_o)], clock
      second_port <= hooks.rf_second_value_o
