// The C extension, without floating point. Each instruction stands for one of 32 bits.

// x8 to x15.
function creg(number : bits(3)) -> regidx = 0b01 @ number

function quadrant0(c : bits(16)) -> instruction = {
  let rs1 = creg(c[9..7]);
  let r = creg(c[4..2]);
  let word_offset : bits(12) = 0b00000 @ c[5..5] @ c[12..10] @ c[6..6] @ 0b00;
  let double_offset : bits(12) = 0x0 @ c[6..5] @ c[12..10] @ 0b000;
  match c[15..13] {
    0b000 if c[12..5] != 0x00 => ITYPE(0b00 @ c[10..7] @ c[12..11] @ c[5..5] @ c[6..6] @ 0b00, sp, r, ADDI),
    0b010                     => LOAD(word_offset, rs1, r, 0b0, 0b10),
    0b011 if is_rv64()        => LOAD(double_offset, rs1, r, 0b0, 0b11),
    0b110                     => STORE(word_offset, r, rs1, 0b10),
    0b111 if is_rv64()        => STORE(double_offset, r, rs1, 0b11),
    _                         => ILLEGAL(),
  }
}

function compressed_arithmetic(c : bits(16)) -> instruction = {
  let rd = creg(c[9..7]);
  let rs2 = creg(c[4..2]);
  let imm : bits(6) = c[12..12] @ c[6..2];
  let low = c[12..12] == 0b0;
  match c[11..10] {
    0b00 if low | is_rv64() => SHIFTIOP(imm, rd, rd, SRL),
    0b01 if low | is_rv64() => SHIFTIOP(imm, rd, rd, SRA),
    0b10                    => ITYPE(sail_sign_extend(imm, 12), rd, rd, ANDI),
    0b11 if low             => RTYPE(rs2, rd, rd, match c[6..5] { 0b00 => SUB, 0b01 => XOR, 0b10 => OR, _ => AND }),
    0b11 if is_rv64() & c[6..6] == 0b0 => RTYPEW(rs2, rd, rd, ~(c[5..5])),
    _                       => ILLEGAL(),
  }
}

function quadrant1(c : bits(16)) -> instruction = {
  let rd = c[11..7];
  let small : bits(6) = c[12..12] @ c[6..2];
  let imm = sail_sign_extend(small, 12);
  let frame = sail_sign_extend(c[12..12] @ c[4..3] @ c[5..5] @ c[2..2] @ c[6..6] @ 0x0, 12);
  let far = sail_sign_extend(c[12..12] @ c[8..8] @ c[10..9] @ c[6..6] @ c[7..7] @ c[2..2] @ c[11..11] @ c[5..3], 20);
  let near = sail_sign_extend(c[12..12] @ c[6..5] @ c[2..2] @ c[11..10] @ c[4..3], 12);
  match c[15..13] {
    0b000 => ITYPE(imm, rd, rd, ADDI),
    0b001 => if ~(is_rv64()) then JAL(far, ra) else if rd != zreg then ADDIW(imm, rd, rd) else ILLEGAL(),
    0b010 => ITYPE(imm, zreg, rd, ADDI),
    0b011 =>
      if small == 0b000000 then ILLEGAL()
      else if rd == sp then ITYPE(frame, sp, sp, ADDI)
      else LUI(sail_sign_extend(small, 20), rd),
    0b100 => compressed_arithmetic(c),
    0b101 => JAL(far, zreg),
    0b110 => BTYPE(near, zreg, creg(c[9..7]), BEQ),
    _     => BTYPE(near, zreg, creg(c[9..7]), BNE),
  }
}

function quadrant2(c : bits(16)) -> instruction = {
  let rd = c[11..7];
  let rs2 = c[6..2];
  let low = c[12..12] == 0b0;
  match c[15..13] {
    0b000 if low | is_rv64()        => SHIFTIOP(c[12..12] @ c[6..2], rd, rd, SLL),
    0b010 if rd != zreg             => LOAD(0x0 @ c[3..2] @ c[12..12] @ c[6..4] @ 0b00, sp, rd, 0b0, 0b10),
    0b011 if rd != zreg & is_rv64() => LOAD(0b000 @ c[4..2] @ c[12..12] @ c[6..5] @ 0b000, sp, rd, 0b0, 0b11),
    0b100 if rs2 != zreg            => RTYPE(rs2, if low then zreg else rd, rd, ADD),
    0b100 if rd != zreg             => JALR(0x000, rd, if low then zreg else ra),
    0b110                           => STORE(0x0 @ c[8..7] @ c[12..9] @ 0b00, rs2, sp, 0b10),
    0b111 if is_rv64()              => STORE(0b000 @ c[9..7] @ c[12..10] @ 0b000, rs2, sp, 0b11),
    _                               => ILLEGAL(),
  }
}

function decode_compressed(c : bits(16)) -> instruction =
  match c[1..0] { 0b00 => quadrant0(c), 0b01 => quadrant1(c), _ => quadrant2(c) }
