// Writes the tile's Verilog. Arguments: XLEN, the instruction cache's KiB, the path of hooks.fir,
// and the file to write.
package isecheck

import java.nio.charset.StandardCharsets.UTF_8
import java.nio.file.{Files, Paths}

import firrtl.{ChirrtlForm, CircuitState, Parser, VerilogCompiler}
import firrtl.Mappers._
import firrtl.ir._
import freechips.rocketchip.diplomacy.{LazyModule, ValName}

object Generate {
  def main(arguments: Array[String]): Unit = {
    val Array(xLen, iCacheKiB, hooksPath, verilogPath) = arguments
    implicit val name: ValName = ValName("system")
    val elaborated = chisel3.Driver.elaborate(
      () => LazyModule(new RocketSystem(iCacheKiB.toInt)(new TileConfig(xLen.toInt))).module)
    val hooksText = new String(Files.readAllBytes(Paths.get(hooksPath)), UTF_8)
    val hooks = Parser.parse(hooksText.replace("$XLEN", xLen))
    val hooked = Hooks.insert(chisel3.Driver.toFirrtl(elaborated), hooks)
    val circuit = hooked.map(withoutChecks _)
    val compiled = new VerilogCompiler().compileAndEmit(CircuitState(circuit, ChirrtlForm), Nil)
    Files.write(Paths.get(verilogPath), compiled.getEmittedCircuit.value.getBytes(UTF_8))
  }

  /** Rocket's watchdog, assertions and log keep logic alive that only slows the simulation. */
  private def withoutChecks(module: DefModule): DefModule = module match {
    case watchdog: Module if watchdog.name == "PlusArgTimeout" => watchdog.copy(body = EmptyStmt)
    case other => other.map(withoutMessages _)
  }

  private def withoutMessages(statement: Statement): Statement = statement match {
    case _: Print | _: Stop => EmptyStmt
    case other => other.map(withoutMessages _)
  }
}
