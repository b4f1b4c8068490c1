// Memory as a unit sees it: loads return what the unit's port is given, and every access is noted.

// What the next loads return.
register isecheck_load0 : xlenbits
register isecheck_load1 : xlenbits
register isecheck_load2 : xlenbits
register isecheck_load3 : xlenbits

struct isecheck_access = { is_store : bool, address : xlenbits, data : xlenbits }

register isecheck_accesses : bits(3)
register isecheck_access0 : isecheck_access
register isecheck_access1 : isecheck_access
register isecheck_access2 : isecheck_access
register isecheck_access3 : isecheck_access

function isecheck_note(is_store : bool, address : xlenbits, data : xlenbits) -> unit = {
  let low_bits : xlenbits = zero_extend(if xlen == 32 then 0b011 else 0b111);
  let noted : isecheck_access = struct { is_store = is_store, address = address & ~(low_bits), data = data };
  match isecheck_accesses {
    0b000 => { isecheck_access0 = noted; isecheck_accesses = 0b001 },
    0b001 => { isecheck_access1 = noted; isecheck_accesses = 0b010 },
    0b010 => { isecheck_access2 = noted; isecheck_accesses = 0b011 },
    0b011 => { isecheck_access3 = noted; isecheck_accesses = 0b100 },
    _     => isecheck_strayed = true,
  }
}

function load_word(address : xlenbits) -> xlenbits = {
  let data = isecheck_load0;
  isecheck_load0 = isecheck_load1;
  isecheck_load1 = isecheck_load2;
  isecheck_load2 = isecheck_load3;
  isecheck_note(false, address, data);
  data
}

function store_word(address : xlenbits, data : xlenbits) -> unit = isecheck_note(true, address, data)
