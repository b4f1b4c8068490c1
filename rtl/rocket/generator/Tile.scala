// One Rocket tile, whose memory port and RoCC port are left to SystemVerilog.
package isecheck

import chisel3._
import chisel3.experimental.IntParam
import chisel3.util.{Decoupled, Queue, log2Ceil}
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

  def apply(xLen: Int, iCacheKiB: Int): RocketTileParams = RocketTileParams(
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
    // A set has four lines of 64 bytes.
    icache = Some(ICacheParams(rowBits = xLen, nSets = 4 * iCacheKiB)))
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
    val mem_valid_o = Output(Bool())
    val mem_ready_i = Input(Bool())
    val mem_write_o = Output(Bool())
    val mem_addr_o = Output(UInt(32.W))
    val mem_wdata_o = Output(UInt(xLen.W))
    val mem_done_i = Input(Bool())
    val mem_rdata_i = Input(UInt(xLen.W))
  })
}

class WordAccess(val xLen: Int) extends Bundle {
  val write = Bool()
  val address = UInt(32.W)
  val data = UInt(xLen.W)
  override def cloneType = new WordAccess(xLen).asInstanceOf[this.type]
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

    val offered = Wire(Decoupled(new WordAccess(p(XLen))))
    offered.valid := port.io.mem_valid_o
    offered.bits.write := port.io.mem_write_o
    offered.bits.address := port.io.mem_addr_o
    offered.bits.data := port.io.mem_wdata_o
    port.io.mem_ready_i := offered.ready

    // The cache's ready depends on what it is offered. This queue breaks that loop, and adds no cycle.
    val access = Queue(offered, 1, flow = true)
    access.ready := io.mem.req.ready
    io.mem.req.valid := access.valid
    io.mem.req.bits := 0.U.asTypeOf(io.mem.req.bits)
    io.mem.req.bits.cmd := Mux(access.bits.write, M_XWR, M_XRD)
    io.mem.req.bits.size := log2Ceil(p(XLen) / 8).U
    io.mem.req.bits.addr := access.bits.address
    io.mem.req.bits.data := access.bits.data
    port.io.mem_done_i := io.mem.resp.valid
    port.io.mem_rdata_i := io.mem.resp.bits.data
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
    bus.d.bits.size := log2Ceil(p(CacheBlockBytes)).U
    bus.d.bits.source := memory.io.d_source_o
    bus.d.bits.data := memory.io.d_data_o
    bus.e.ready := true.B
  }
}

class RocketSystem(iCacheKiB: Int)(implicit p: Parameters) extends LazyModule with BindingScope {
  private val settings = TileSettings(p(XLen), iCacheKiB)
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
