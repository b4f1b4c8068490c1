// One instruction as a function, whose arguments and result are the ports of formal/equiv/base.sv.j2.

function step(word : bits(32), pc : xlenbits, value1 : xlenbits, value2 : xlenbits, loaded : xlenbits)
  -> bits(4 * xlen + 24) = {
  let is_compressed = word[1..0] != 0b11;
  PC = pc;
  link_address = pc + extend_imm(if is_compressed then 0x002 else 0x004);
  source1_value = value1;
  source2_value = value2;
  loaded_value = loaded;

  sources_read = 0b00;
  source1 = zreg;
  source2 = zreg;
  wX(zreg, zero());
  jump_if(false, zero());
  accesses = false;
  access_is_store = false;
  access_width = 0b00;
  access_address = zero();
  stored_value = zero();
  multiplies = false;
  divides = false;
  needs_zicond = false;

  let decoded : instruction = if is_compressed then decode_compressed(word[15..0]) else encdec(word);
  let is_legal : bool = match decoded { ILLEGAL() => false, _ => true };
  execute(decoded);

  bool_to_bits(is_legal) @ bool_to_bits(multiplies) @ bool_to_bits(divides) @ bool_to_bits(needs_zicond)
    @ source1 @ source2 @ destination @ destination_value @ bool_to_bits(jumps) @ jump_target
    @ bool_to_bits(accesses) @ bool_to_bits(access_is_store) @ access_width @ access_address @ stored_value
}
