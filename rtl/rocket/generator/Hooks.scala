// Splices hooks.fir into Rocket's pipeline.
//
// Rocket elaborates SCIE's control bits and result muxes in every configuration. `useSCIE` would
// connect them, but for two opcodes only, with two operands, and never beside RoCC. So it stays
// off, and the same points are connected here.
package isecheck

import scala.collection.mutable

import firrtl.Mappers._
import firrtl.ir._

object Hooks {
  private def named(name: String) = Reference(name, UnknownType)
  private def hook(port: String) = SubField(named("hooks"), port, UnknownType)

  /** Each edit must apply exactly once, or this is not the Rocket that the hooks were written for. */
  private val expectedEdits =
    Seq("execute", "legal", "multiplier", "pipelined", "register file", "scoreboard", "stall")

  def insert(rocket: Circuit, hooks: Circuit): Circuit = {
    val additions = hooks.modules.collectFirst { case module: Module => module.body }.get
    val modules = rocket.modules.map {
      case core: Module if core.name == "Rocket" => core.copy(body = splice(core.body, additions))
      case other => other
    }
    rocket.copy(modules = hooks.modules.filter(_.isInstanceOf[ExtModule]) ++ modules)
  }

  private def splice(core: Statement, additions: Statement): Statement = {
    val edits = mutable.Buffer[String]()
    // Chisel gives these no stable name, so hooks.fir uses an alias for each.
    val aliases = mutable.Map[String, Expression]()
    def alias(edit: String, name: String, target: Expression): Unit = {
      edits += edit
      aliases(name) = target
    }

    def editExpression(expression: Expression): Expression = expression match {
      case mux @ Mux(Reference("ex_scie_unpipelined", _), _: UIntLiteral, _, _) =>
        edits += "execute"
        mux.copy(tval = hook("ex_result_o"))
      case mux @ Mux(Reference("mem_scie_pipelined", _), _: UIntLiteral, _, _) =>
        edits += "pipelined"
        mux.copy(tval = hook("mem_result_o"))
      case mux @ Mux(SubField(Reference("wb_ctrl", _), "mul", _), product, _, _) =>
        edits += "multiplier"
        val fromUnit = SubField(named("wb_ctrl"), "scie", UnknownType)
        mux.copy(tval = Mux(fromUnit, hook("wb_result_o"), product, UnknownType))
      case SubField(Reference("io", _), "traceStall", _) =>
        edits += "stall"
        hook("id_stall_o")
      case other => other.map(editExpression _)
    }

    def edit(statement: Statement): Statement = {
      statement match {
        case Connect(_, SubField(Reference("id_ctrl", _), "legal", _), decoded) =>
          alias("legal", "base_legal", decoded)
        case memory: firrtl.CDefMemory =>
          alias("register file", "register_file", named(memory.name))
        case register: DefRegister if register.info.toString.contains("RocketCore.scala 956:") =>
          alias("scoreboard", "scoreboard", named(register.name))
        case _ =>
      }
      statement.map(edit _).map(editExpression _)
    }

    def resolveExpression(expression: Expression): Expression = expression match {
      case Reference(name, _) => aliases.getOrElse(name, expression)
      case other => other.map(resolveExpression _)
    }

    def resolve(statement: Statement): Statement = statement match {
      case port: firrtl.CDefMPort =>
        port.copy(mem = aliases(port.mem).serialize).map(resolveExpression _)
      case other => other.map(resolve _).map(resolveExpression _)
    }

    val edited = edit(core)
    require(edits.sorted == expectedEdits, s"wanted the edits $expectedEdits, but made $edits")
    Block(Seq(DefInstance(NoInfo, "hooks", "isecheck_pipeline"), edited, resolve(additions)))
  }
}
