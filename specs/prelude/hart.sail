// The part of a hart that an instruction clause sees, with sail-riscv's names. There is no
// register file: X() reads the unit's operand ports and writes its result port.

let xlen = sizeof(xlen)
type xlen_bytes : Int = div(xlen, 8)
let xlen_bytes = sizeof(xlen_bytes)
type xlenbits = bits(xlen)

// A register operand knows the port that carries it. So a unit is specified on any operand
// values, even where x0 or two equal register numbers would rule some out in a core.
enum unit_port = {PORT_NONE, PORT_RS1, PORT_RS2, PORT_RS3, PORT_RD, ISECHECK_PORT_SP}
// The port carries the register that the word names, which is not this one if a clause changes its number.
struct regidx = { number : bits(5), port : unit_port, isecheck_named : bits(5) }

let zreg : regidx = struct { number = 0b00000, port = PORT_NONE, isecheck_named = 0b00000 }
function regidx_bits(r : regidx) -> bits(5) = r.number

function regidx_offset(r : regidx, offset : bits(5)) -> regidx = { r with number = r.number + offset }
function regidx_offset_range(r : regidx, offset : range(0, 31)) -> regidx = { r with number = r.number + offset }
overload operator + = {regidx_offset, regidx_offset_range}

function eq_regidx(a : regidx, b : regidx) -> bool = a.number == b.number
function neq_regidx(a : regidx, b : regidx) -> bool = a.number != b.number
overload operator == = {eq_regidx}
overload operator != = {neq_regidx}

// After the two overloads above, so that those are tried first.
$include <generic_equality.sail>

val encdec_reg : regidx <-> bits(5)
function encdec_reg_forwards(r) = r.number
function encdec_reg_forwards_matches(_) = true
function encdec_reg_backwards(number) = struct { number = number, port = PORT_NONE, isecheck_named = 0b00000 }
function encdec_reg_backwards_matches(_) = true

register isecheck_rs1 : xlenbits
register isecheck_rs2 : xlenbits
register isecheck_rs3 : xlenbits
register isecheck_rd : xlenbits
register isecheck_rd2 : xlenbits
register isecheck_wrote_rd : bool
register isecheck_wrote_rd2 : bool
register isecheck_read_rd : bool
register isecheck_read_sp : bool
// Set when a clause does what no unit could: 1 if it reads what is no source, 2 if it reads after
// writing, 3 if it writes what is neither rd nor rd + 1, and 4 if it makes too many memory accesses.
register isecheck_stray : bits(3)

function rX_bits(r : regidx) -> xlenbits = {
  if r.number != r.isecheck_named then isecheck_stray = 0b001
  else if isecheck_wrote_rd | isecheck_wrote_rd2 then isecheck_stray = 0b010;
  match r.port {
    PORT_RS1 => isecheck_rs1,
    PORT_RS2 => isecheck_rs2,
    PORT_RS3 => isecheck_rs3,
    PORT_RD  => { isecheck_read_rd = true; isecheck_rs3 },
    ISECHECK_PORT_SP => { isecheck_read_sp = true; isecheck_rs3 },
    _        => zeros(),
  }
}

function wX_bits(r : regidx, value : xlenbits) -> unit = {
  let is_second = r.number == r.isecheck_named + 0b00001;
  if r.port != PORT_RD | (r.number != r.isecheck_named & not(is_second)) then isecheck_stray = 0b011;
  if is_second then {
    isecheck_rd2 = value;
    isecheck_wrote_rd2 = true
  } else {
    isecheck_rd = value;
    isecheck_wrote_rd = true
  }
}

overload X = {rX_bits, wX_bits}

union ExecutionResult = { Retire_Success : unit, Illegal_Instruction : unit }
let RETIRE_SUCCESS : ExecutionResult = Retire_Success()

scattered enum extension

val hartSupports : extension -> bool
scattered function hartSupports

val currentlyEnabled : extension -> bool
scattered function currentlyEnabled

// Only printed, never parsed.
val reg_name : regidx <-> string
function reg_name_forwards(r) = concat_str("x", dec_str(unsigned(r.number)))
function reg_name_forwards_matches(_) = true
function reg_name_backwards(_) = zreg
function reg_name_backwards_matches(_) = false
