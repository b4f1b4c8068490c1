// The part of a hart that a base instruction sees, with sail-riscv's names. The caller owns the register
// file and the memory: an instruction names what it reads, and is given the values.
//
// Every function here has fixed widths, since Sail's SystemVerilog back end mistranslates some others.

default Order dec

$include <prelude.sail>
$include <mapping.sail>

overload ~ = {not_bool, not_vec}
overload operator ^ = {xor_vec}
overload operator - = {sub_bits}

type xlenbits = bits(xlen)
type regidx = bits(5)

let zreg : regidx = 0b00000
let ra : regidx = 0b00001
let sp : regidx = 0b00010

register PC : xlenbits
// The address of the instruction that follows in memory.
register link_address : xlenbits

register sources_read : bits(2)
register source1 : regidx
register source2 : regidx
register source1_value : xlenbits
register source2_value : xlenbits
register destination : regidx
register destination_value : xlenbits

function rX(r : regidx) -> xlenbits =
  if sources_read == 0b00 then { sources_read = 0b01; source1 = r; source1_value }
  else { source2 = r; source2_value }

function wX(r : regidx, value : xlenbits) -> unit = { destination = r; destination_value = value }

overload X = {rX, wX}

register jumps : bool
register jump_target : xlenbits

function jump_if(taken : bool, target : xlenbits) -> unit = { jumps = taken; jump_target = target }

register accesses : bool
register access_is_store : bool
// The binary logarithm of its bytes.
register access_width : bits(2)
register access_address : xlenbits
register stored_value : xlenbits
// Only its low bytes count.
register loaded_value : xlenbits

function mem_read(address : xlenbits, width : bits(2)) -> xlenbits = {
  accesses = true;
  access_address = address;
  access_width = width;
  loaded_value
}

function mem_write(address : xlenbits, width : bits(2), value : xlenbits) -> unit = {
  accesses = true;
  access_is_store = true;
  access_address = address;
  access_width = width;
  stored_value = value
}

// What a core may treat apart: its latency can vary, or the core lacks it.
register multiplies : bool
register divides : bool
register needs_zicond : bool

function bool_to_bits(flag : bool) -> bits(1) = if flag then 0b1 else 0b0
function zero() -> xlenbits = sail_zeros(sizeof(xlen))
function is_negative(x : xlenbits) -> bool = x[sizeof(xlen) - 1 .. sizeof(xlen) - 1] == 0b1

// A value of 64 bits as XLEN bits.
function narrow(x : bits(64)) -> xlenbits = x[sizeof(xlen) - 1 .. 0]
function extend_word(x : bits(32)) -> xlenbits = narrow(sail_sign_extend(x, 64))
function extend_imm(imm : bits(12)) -> xlenbits = narrow(sail_sign_extend(imm, 64))

infix 4 <_u
infix 4 <_s

function operator <_u (a : xlenbits, b : xlenbits) -> bool = unsigned(a) < unsigned(b)
function operator <_s (a : xlenbits, b : xlenbits) -> bool =
  if is_negative(a ^ b) then is_negative(a) else a <_u b

function shift_left(x : xlenbits, amount : bits(6)) -> xlenbits = sail_shiftleft(x, unsigned(amount))
function shift_right(x : xlenbits, amount : bits(6)) -> xlenbits = sail_shiftright(x, unsigned(amount))
function shift_right_arith(x : xlenbits, amount : bits(6)) -> xlenbits = {
  let vacated = ~(shift_right(~(zero()), amount));
  shift_right(x, amount) | (if is_negative(x) then vacated else zero())
}

function is_rv64() -> bool = sizeof(xlen) == 64
function shift_amount(x : xlenbits) -> bits(6) = if is_rv64() then x[5..0] else 0b0 @ x[4..0]

enum bop = {BEQ, BNE, BLT, BGE, BLTU, BGEU}
enum iop = {ADDI, SLTI, SLTIU, XORI, ORI, ANDI}
enum sop = {SLL, SRL, SRA}
enum rop = {ADD, SUB, SLT, SLTU, XOR, OR, AND}
enum mop = {MUL, MULH, MULHSU, MULHU}

scattered union instruction

val encdec : instruction <-> bits(32)
// Without this, the time that the SystemVerilog back end takes explodes with the number of clauses.
$[optimize_control_flow_order]
scattered mapping encdec

val execute : instruction -> unit
scattered function execute
