// One Rocket tile, whose memory port and RoCC port are left to SystemVerilog.
package isecheck

import chisel3._
import chisel3.experimental.IntParam
import freechips.rocketchip.config.{Config, Parameters}
import freechips.rocketchip.diplomacy._
import freechips.rocketchip.diplomaticobjectmodel.logicaltree.GenericLogicalTreeNode
import freechips.rocketchip.interrupts._
import freechips.rocketchip.rocket._
import freechips.rocketchip.subsystem._
import freechips.rocketchip.tile._
import freechips.rocketchip.tilelink._

/** Rocket's "big" core, less what a bare-metal integer program cannot observe. */
object TileSettings {
  val ram = AddressSet(0x40000000L, 0x0fffffffL)

  def apply(xLen: Int): RocketTileParams = RocketTileParams(
    core = RocketCoreParams(
      useVM = false,
      useDebug = false,
      useAtomics = false,
      nBreakpoints = 0,
      nPMPs = 0,
      misaWritable = false,
      fpu = None,
      // The published RV64 figures are for the pipelined multiplier, the RV32 ones for the default.
      mulDiv = Some(MulDivParams(
        mulUnroll = if (xLen == 64) 64 else 8, mulEarlyOut = xLen == 32, divEarlyOut = true))),
    dcache = Some(DCacheParams(rowBits = xLen, nMSHRs = 0)),
    icache = Some(ICacheParams(rowBits = xLen)))
}

class TileConfig(xLen: Int) extends Config(new Config((site, here, up) => {
  case XLen => xLen
  case MaxHartIdBits => 1
  case MonitorsEnabled => false
  case BuildRoCC => Seq((p: Parameters) => { val rocc = LazyModule(new RoccPort()(p)); rocc })
}) ++ new BaseSubsystemConfig)

class isecheck_rocc_port(xLen: Int) extends BlackBox(Map("XLEN" -> IntParam(xLen))) {
  val io = IO(new Bundle {
    val clk_i = Input(Clock())
    val cmd_valid_i = Input(Bool())
    val cmd_ready_o = Output(Bool())
    val cmd_insn_i = Input(UInt(32.W))
    val cmd_rs1_i = Input(UInt(xLen.W))
    val cmd_rs2_i = Input(UInt(xLen.W))
    val resp_valid_o = Output(Bool())
    val resp_ready_i = Input(Bool())
    val resp_rd_o = Output(UInt(5.W))
    val resp_data_o = Output(UInt(xLen.W))
    val busy_o = Output(Bool())
  })
}

class RoccPort(implicit p: Parameters) extends LazyRoCC(OpcodeSet.all) {
  lazy val module = new LazyRoCCModuleImp(this) {
    val port = Module(new isecheck_rocc_port(p(XLen)))
    io := DontCare
    port.io.clk_i := clock
    port.io.cmd_valid_i := io.cmd.valid
    port.io.cmd_insn_i := io.cmd.bits.inst.asUInt
    port.io.cmd_rs1_i := io.cmd.bits.rs1
    port.io.cmd_rs2_i := io.cmd.bits.rs2
    port.io.resp_ready_i := io.resp.ready
    io.cmd.ready := port.io.cmd_ready_o
    io.resp.valid := port.io.resp_valid_o
    io.resp.bits.rd := port.io.resp_rd_o
    io.resp.bits.data := port.io.resp_data_o
    io.busy := port.io.busy_o
    io.interrupt := false.B
    io.mem.req.valid := false.B
  }
}

class isecheck_memory(xLen: Int) extends BlackBox(Map("XLEN" -> IntParam(xLen))) {
  val io = IO(new Bundle {
    val clk_i = Input(Clock())
    val rst_i = Input(Bool())
    val a_valid_i = Input(Bool())
    val a_ready_o = Output(Bool())
    val a_opcode_i = Input(UInt(3.W))
    val a_source_i = Input(UInt(4.W))
    val a_address_i = Input(UInt(32.W))
    val c_valid_i = Input(Bool())
    val c_ready_o = Output(Bool())
    val c_opcode_i = Input(UInt(3.W))
    val c_source_i = Input(UInt(4.W))
    val c_address_i = Input(UInt(32.W))
    val c_data_i = Input(UInt(xLen.W))
    val d_valid_o = Output(Bool())
    val d_ready_i = Input(Bool())
    val d_opcode_o = Output(UInt(3.W))
    val d_source_o = Output(UInt(4.W))
    val d_data_o = Output(UInt(xLen.W))
  })
}

/** Main memory. It is the only device, so every transfer is one whole cache line. */
class Memory(implicit p: Parameters) extends LazyModule {
  private val wholeLine = TransferSizes(p(CacheBlockBytes), p(CacheBlockBytes))
  private val upToLine = TransferSizes(1, p(CacheBlockBytes))

  // Nothing probes the data cache, and UNCACHED tells Rocket so: it then cleans it on fence.i.
  val node = TLManagerNode(Seq(TLManagerPortParameters(
    Seq(TLManagerParameters(
      address = Seq(TileSettings.ram),
      regionType = RegionType.UNCACHED,
      executable = true,
      supportsAcquireT = wholeLine,
      supportsAcquireB = wholeLine,
      supportsGet = upToLine,
      supportsPutFull = upToLine,
      supportsPutPartial = upToLine,
      fifoId = Some(0))),
    beatBytes = p(XLen) / 8,
    endSinkId = 1,
    minLatency = 1)))

  lazy val module = new LazyModuleImp(this) {
    val (bus, _) = node.in.head
    val memory = Module(new isecheck_memory(p(XLen)))
    memory.io.clk_i := clock
    memory.io.rst_i := reset.asBool
    memory.io.a_valid_i := bus.a.valid
    memory.io.a_opcode_i := bus.a.bits.opcode
    memory.io.a_source_i := bus.a.bits.source
    memory.io.a_address_i := bus.a.bits.address
    memory.io.c_valid_i := bus.c.valid
    memory.io.c_opcode_i := bus.c.bits.opcode
    memory.io.c_source_i := bus.c.bits.source
    memory.io.c_address_i := bus.c.bits.address
    memory.io.c_data_i := bus.c.bits.data
    memory.io.d_ready_i := bus.d.ready
    bus.a.ready := memory.io.a_ready_o
    bus.b.valid := false.B
    bus.c.ready := memory.io.c_ready_o
    bus.d.valid := memory.io.d_valid_o
    bus.d.bits := 0.U.asTypeOf(bus.d.bits)
    bus.d.bits.opcode := memory.io.d_opcode_o
    bus.d.bits.size := chisel3.util.log2Ceil(p(CacheBlockBytes)).U
    bus.d.bits.source := memory.io.d_source_o
    bus.d.bits.data := memory.io.d_data_o
    bus.e.ready := true.B
  }
}

class RocketSystem(implicit p: Parameters) extends LazyModule with BindingScope {
  private val settings = TileSettings(p(XLen))
  val tile = LazyModule(new RocketTile(
    settings, RocketCrossingParams(), PriorityMuxHartIdFromSeq(Seq(settings)), new GenericLogicalTreeNode))
  val memory = LazyModule(new Memory)

  memory.node := tile.masterNode
  tile.intInwardNode := NullIntSource(num = 4)
  Seq(tile.haltNode, tile.ceaseNode, tile.wfiNode).foreach { source =>
    val unused = IntSinkNode(IntSinkPortSimple())
    unused := source
  }

  lazy val module = new LazyModuleImp(this) {
    tile.module.constants.hartid := 0.U
    tile.module.constants.reset_vector := TileSettings.ram.base.U
  }
}
