// The part of a hart that an instruction clause sees, with sail-riscv's names. There is no
// register file: X() reads the unit's operand ports and writes its result port.

let xlen = sizeof(xlen)
type xlen_bytes : Int = div(xlen, 8)
let xlen_bytes = sizeof(xlen_bytes)
type xlenbits = bits(xlen)

newtype regidx = Regidx : bits(5)
mapping encdec_reg : regidx <-> bits(5) = { Regidx(number) <-> number }

struct unit_ports = {
  rs1_number : bits(5), rs1 : xlenbits,
  rs2_number : bits(5), rs2 : xlenbits,
  rs3_number : bits(5), rs3 : xlenbits,
  rd_number  : bits(5),
  // Which of rs3, rs2 and rs1 the encoding has.
  sources    : bits(3),
}

register isecheck_ports : unit_ports
register isecheck_result : xlenbits
register isecheck_wrote_rd : bool
// Set when a clause touches a register for which a unit has no port.
register isecheck_strayed : bool

function rX_bits(Regidx(number) : regidx) -> xlenbits = {
  let ports = isecheck_ports;
  // A core would give the new value of a source that is also rd; a unit cannot.
  if isecheck_wrote_rd then isecheck_strayed = true;
  if ports.sources[0] == 0b1 & number == ports.rs1_number then ports.rs1
  else if ports.sources[1] == 0b1 & number == ports.rs2_number then ports.rs2
  else if ports.sources[2] == 0b1 & number == ports.rs3_number then ports.rs3
  else { isecheck_strayed = true; zeros() }
}

function wX_bits(Regidx(number) : regidx, value : xlenbits) -> unit = {
  if number != isecheck_ports.rd_number then isecheck_strayed = true;
  isecheck_result = value;
  isecheck_wrote_rd = true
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
function reg_name_forwards(Regidx(number)) = concat_str("x", dec_str(unsigned(number)))
function reg_name_forwards_matches(_) = true
function reg_name_backwards(_) = Regidx(0b00000)
function reg_name_backwards_matches(_) = false
