// A masked store and load, and beside them forms that each break one rule of the round trip or the mask.

enum clause extension = Ext_Xshares
function clause currentlyEnabled(Ext_Xshares) = xlen == 32

register key : bits(32) = 0x00000000

mapping put_code : put_form <-> bits(2) = {
  PUT_RIGHT <-> 0b00, PUT_TWICE <-> 0b01, PUT_THEN_READ <-> 0b10, PUT_LOW <-> 0b11,
}
mapping put_name : put_form <-> string = {
  PUT_RIGHT <-> "put", PUT_TWICE <-> "put.twice", PUT_THEN_READ <-> "put.reading", PUT_LOW <-> "put.low",
}
mapping get_code : get_form <-> bits(2) = {
  GET_RIGHT <-> 0b00, GET_INVERTED <-> 0b01, GET_WIPING <-> 0b10, GET_HIGH <-> 0b11,
}
mapping get_name : get_form <-> string = {
  GET_RIGHT <-> "get", GET_INVERTED <-> "get.inverted", GET_WIPING <-> "get.wiping", GET_HIGH <-> "get.high",
}

union clause instruction = PUT : (regidx, regidx, put_form)

mapping clause encdec = PUT(rs2, rs1, form)
  <-> 0b00000 @ put_code(form) @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b011 @ 0b00000 @ 0b0001011
  when currentlyEnabled(Ext_Xshares)

mapping clause assembly = PUT(rs2, rs1, form)
  <-> put_name(form) ^ spc() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute PUT(rs2, rs1, form) = {
  match form {
    PUT_RIGHT     => store_word(X(rs1), X(rs2) ^ key),
    PUT_TWICE     => { store_word(X(rs1), zeros()); store_word(X(rs1), X(rs2) ^ key) },
    PUT_THEN_READ => { store_word(X(rs1), X(rs2) ^ key); let _ = load_word(X(rs1) & 0x7FFFFFFF); () },
    PUT_LOW       => store_word(X(rs1) & 0x7FFFFFFF, X(rs2) ^ key),
  };
  RETIRE_SUCCESS
}

union clause instruction = GET : (regidx, regidx, get_form)

mapping clause encdec = GET(rs1, rd, form)
  <-> 0b00001 @ get_code(form) @ 0b00000 @ encdec_reg(rs1) @ 0b110 @ encdec_reg(rd) @ 0b0001011
  when currentlyEnabled(Ext_Xshares)

mapping clause assembly = GET(rs1, rd, form)
  <-> get_name(form) ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1)

function clause execute GET(rs1, rd, form) = {
  X(rd) = match form {
    GET_RIGHT    => load_word(X(rs1)) ^ key,
    GET_INVERTED => ~(load_word(X(rs1))) ^ key,
    GET_WIPING   => { store_word(X(rs1), zeros()); load_word(X(rs1)) },
    GET_HIGH     => load_word(X(rs1) | 0x80000000) ^ key,
  };
  RETIRE_SUCCESS
}

union clause instruction = PUT_AND_REKEY : (regidx, regidx)

mapping clause encdec = PUT_AND_REKEY(rs2, rs1)
  <-> 0b0001000 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b011 @ 0b00000 @ 0b0001011
  when currentlyEnabled(Ext_Xshares)

mapping clause assembly = PUT_AND_REKEY(rs2, rs1)
  <-> "put.rekeying" ^ spc() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)

function clause execute PUT_AND_REKEY(rs2, rs1) = {
  store_word(X(rs1), X(rs2) ^ key);
  key = X(rs1);
  RETIRE_SUCCESS
}
