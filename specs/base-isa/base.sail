// RV32I and RV64I, from "The RISC-V Instruction Set Manual, Volume I". ecall, ebreak and the CSR
// instructions are left out, as no kernel may depend on them.

// *****************************************************************
union clause instruction = LUI : (bits(20), regidx)

mapping clause encdec = LUI(imm, rd) <-> imm @ rd @ 0b0110111

function clause execute LUI(imm, rd) = X(rd) = extend_word(imm @ 0x000)

// *****************************************************************
union clause instruction = AUIPC : (bits(20), regidx)

mapping clause encdec = AUIPC(imm, rd) <-> imm @ rd @ 0b0010111

function clause execute AUIPC(imm, rd) = X(rd) = PC + extend_word(imm @ 0x000)

// *****************************************************************
// The offset is in halfwords.
union clause instruction = JAL : (bits(20), regidx)

mapping clause encdec = JAL(i19 @ i18_11 @ i10 @ i9_0, rd)
  <-> i19 : bits(1) @ i9_0 : bits(10) @ i10 : bits(1) @ i18_11 : bits(8) @ rd @ 0b1101111

function clause execute JAL(offset, rd) = {
  jump_if(true, PC + narrow(sail_sign_extend(offset @ 0b0, 64)));
  X(rd) = link_address
}

// *****************************************************************
union clause instruction = JALR : (bits(12), regidx, regidx)

mapping clause encdec = JALR(imm, rs1, rd) <-> imm @ rs1 @ 0b000 @ rd @ 0b1100111

function clause execute JALR(imm, rs1, rd) = {
  jump_if(true, (X(rs1) + extend_imm(imm)) & extend_imm(0xFFE));
  X(rd) = link_address
}

// *****************************************************************
// The offset is in halfwords.
union clause instruction = BTYPE : (bits(12), regidx, regidx, bop)

mapping encdec_bop : bop <-> bits(3) = {
  BEQ <-> 0b000, BNE <-> 0b001, BLT <-> 0b100, BGE <-> 0b101, BLTU <-> 0b110, BGEU <-> 0b111
}

mapping clause encdec = BTYPE(i11 @ i10 @ i9_4 @ i3_0, rs2, rs1, op)
  <-> i11 : bits(1) @ i9_4 : bits(6) @ rs2 @ rs1 @ encdec_bop(op) @ i3_0 : bits(4) @ i10 : bits(1) @ 0b1100011

function clause execute BTYPE(offset, rs2, rs1, op) = {
  let a = X(rs1);
  let b = X(rs2);
  let taken : bool = match op {
    BEQ  => a == b,
    BNE  => a != b,
    BLT  => a <_s b,
    BGE  => ~(a <_s b),
    BLTU => a <_u b,
    BGEU => ~(a <_u b),
  };
  jump_if(taken, PC + narrow(sail_sign_extend(offset @ 0b0, 64)))
}

// *****************************************************************
union clause instruction = LOAD : (bits(12), regidx, regidx, bits(1), bits(2))

function valid_load(is_unsigned : bits(1), width : bits(2)) -> bool =
  match width {
    0b11 => is_rv64() & is_unsigned == 0b0,
    0b10 => is_rv64() | is_unsigned == 0b0,
    _    => true,
  }

mapping clause encdec = LOAD(imm, rs1, rd, is_unsigned, width)
  <-> imm @ rs1 @ is_unsigned @ width @ rd @ 0b0000011
  when valid_load(is_unsigned, width)

function clause execute LOAD(imm, rs1, rd, is_unsigned, width) = {
  let data = mem_read(X(rs1) + extend_imm(imm), width);
  X(rd) = match is_unsigned @ width {
    0b000 => narrow(sail_sign_extend(data[7..0], 64)),
    0b001 => narrow(sail_sign_extend(data[15..0], 64)),
    0b010 => narrow(sail_sign_extend(data[31..0], 64)),
    0b100 => narrow(sail_zero_extend(data[7..0], 64)),
    0b101 => narrow(sail_zero_extend(data[15..0], 64)),
    0b110 => narrow(sail_zero_extend(data[31..0], 64)),
    _     => data,
  }
}

// *****************************************************************
union clause instruction = STORE : (bits(12), regidx, regidx, bits(2))

mapping clause encdec = STORE(i11_5 @ i4_0, rs2, rs1, width)
  <-> i11_5 : bits(7) @ rs2 @ rs1 @ 0b0 @ width @ i4_0 : bits(5) @ 0b0100011
  when valid_load(0b0, width)

function clause execute STORE(imm, rs2, rs1, width) = {
  let address = X(rs1) + extend_imm(imm);
  mem_write(address, width, X(rs2))
}

// *****************************************************************
union clause instruction = ITYPE : (bits(12), regidx, regidx, iop)

mapping encdec_iop : iop <-> bits(3) = {
  ADDI <-> 0b000, SLTI <-> 0b010, SLTIU <-> 0b011, XORI <-> 0b100, ORI <-> 0b110, ANDI <-> 0b111
}

mapping clause encdec = ITYPE(imm, rs1, rd, op) <-> imm @ rs1 @ encdec_iop(op) @ rd @ 0b0010011

function one_if(flag : bool) -> xlenbits = narrow(sail_zero_extend(bool_to_bits(flag), 64))

function clause execute ITYPE(imm, rs1, rd, op) = {
  let a = X(rs1);
  let b = extend_imm(imm);
  X(rd) = match op {
    ADDI  => a + b,
    SLTI  => one_if(a <_s b),
    SLTIU => one_if(a <_u b),
    XORI  => a ^ b,
    ORI   => a | b,
    ANDI  => a & b,
  }
}

// *****************************************************************
function shift(op : sop, x : xlenbits, amount : bits(6)) -> xlenbits =
  match op {
    SLL => shift_left(x, amount),
    SRL => shift_right(x, amount),
    SRA => shift_right_arith(x, amount),
  }

union clause instruction = SHIFTIOP : (bits(6), regidx, regidx, sop)

mapping clause encdec = SHIFTIOP(shamt, rs1, rd, SLL) <-> 0b000000 @ shamt @ rs1 @ 0b001 @ rd @ 0b0010011
  when is_rv64() | shamt[5..5] == 0b0
mapping clause encdec = SHIFTIOP(shamt, rs1, rd, SRL) <-> 0b000000 @ shamt @ rs1 @ 0b101 @ rd @ 0b0010011
  when is_rv64() | shamt[5..5] == 0b0
mapping clause encdec = SHIFTIOP(shamt, rs1, rd, SRA) <-> 0b010000 @ shamt @ rs1 @ 0b101 @ rd @ 0b0010011
  when is_rv64() | shamt[5..5] == 0b0

function clause execute SHIFTIOP(shamt, rs1, rd, op) = X(rd) = shift(op, X(rs1), shamt)

// *****************************************************************
union clause instruction = SHIFT : (regidx, regidx, regidx, sop)

mapping clause encdec = SHIFT(rs2, rs1, rd, SLL) <-> 0b0000000 @ rs2 @ rs1 @ 0b001 @ rd @ 0b0110011
mapping clause encdec = SHIFT(rs2, rs1, rd, SRL) <-> 0b0000000 @ rs2 @ rs1 @ 0b101 @ rd @ 0b0110011
mapping clause encdec = SHIFT(rs2, rs1, rd, SRA) <-> 0b0100000 @ rs2 @ rs1 @ 0b101 @ rd @ 0b0110011

function clause execute SHIFT(rs2, rs1, rd, op) = {
  let x = X(rs1);
  X(rd) = shift(op, x, shift_amount(X(rs2)))
}

// *****************************************************************
union clause instruction = RTYPE : (regidx, regidx, regidx, rop)

mapping encdec_rop : rop <-> bits(3) = {
  ADD <-> 0b000, SLT <-> 0b010, SLTU <-> 0b011, XOR <-> 0b100, OR <-> 0b110, AND <-> 0b111
}

mapping clause encdec = RTYPE(rs2, rs1, rd, SUB) <-> 0b0100000 @ rs2 @ rs1 @ 0b000 @ rd @ 0b0110011
mapping clause encdec = RTYPE(rs2, rs1, rd, op) <-> 0b0000000 @ rs2 @ rs1 @ encdec_rop(op) @ rd @ 0b0110011

function clause execute RTYPE(rs2, rs1, rd, op) = {
  let a = X(rs1);
  let b = X(rs2);
  X(rd) = match op {
    ADD  => a + b,
    SUB  => a - b,
    SLT  => one_if(a <_s b),
    SLTU => one_if(a <_u b),
    XOR  => a ^ b,
    OR   => a | b,
    AND  => a & b,
  }
}

// *****************************************************************
// With one hart, and code that is never written, neither fence nor fence.i has an effect.
union clause instruction = FENCE : (bits(17), bits(1), bits(5))

mapping clause encdec = FENCE(high, fetch, low) <-> high @ 0b00 @ fetch @ low @ 0b0001111

function clause execute FENCE(_, _, _) = ()

// *****************************************************************
// RV64's operations on 32-bit words.
union clause instruction = ADDIW : (bits(12), regidx, regidx)

mapping clause encdec = ADDIW(imm, rs1, rd) <-> imm @ rs1 @ 0b000 @ rd @ 0b0011011 when is_rv64()

function clause execute ADDIW(imm, rs1, rd) = X(rd) = extend_word(X(rs1)[31..0] + sail_sign_extend(imm, 32))

// *****************************************************************
union clause instruction = RTYPEW : (regidx, regidx, regidx, bits(1))

mapping clause encdec = RTYPEW(rs2, rs1, rd, subtracts)
  <-> 0b0 @ subtracts @ 0b00000 @ rs2 @ rs1 @ 0b000 @ rd @ 0b0111011
  when is_rv64()

function clause execute RTYPEW(rs2, rs1, rd, subtracts) = {
  let a = X(rs1)[31..0];
  let b = X(rs2)[31..0];
  X(rd) = extend_word(if subtracts == 0b1 then a - b else a + b)
}

// *****************************************************************
// The amount is the number of rs2, or with `by_register` its value.
union clause instruction = SHIFTW : (regidx, regidx, regidx, sop, bits(1))

mapping clause encdec = SHIFTW(rs2, rs1, rd, SLL, by_register)
  <-> 0b0000000 @ rs2 @ rs1 @ 0b001 @ rd @ 0b0 @ by_register @ 0b11011 when is_rv64()
mapping clause encdec = SHIFTW(rs2, rs1, rd, SRL, by_register)
  <-> 0b0000000 @ rs2 @ rs1 @ 0b101 @ rd @ 0b0 @ by_register @ 0b11011 when is_rv64()
mapping clause encdec = SHIFTW(rs2, rs1, rd, SRA, by_register)
  <-> 0b0100000 @ rs2 @ rs1 @ 0b101 @ rd @ 0b0 @ by_register @ 0b11011 when is_rv64()

function clause execute SHIFTW(rs2, rs1, rd, op, by_register) = {
  let word = X(rs1)[31..0];
  let amount : bits(5) = if by_register == 0b1 then X(rs2)[4..0] else rs2;
  let x : xlenbits = match op { SRA => extend_word(word), _ => narrow(sail_zero_extend(word, 64)) };
  X(rd) = extend_word(shift(op, x, 0b0 @ amount)[31..0])
}
