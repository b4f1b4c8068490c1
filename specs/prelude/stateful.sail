// What only an ISE with state or memory uses. One that has its own sp, load_word or store_word is
// compiled without this file.

// An implicit source, which arrives in the place of rs3.
let sp : regidx = struct { number = 0b00010, port = ISECHECK_PORT_SP, isecheck_named = 0b00010 }
// Sail lets a function share a value's name, and then writes C that does not compile. This makes it refuse.
val sp = pure "isecheck_reserved" : unit -> unit
function sp() = ()

function isecheck_note(is_store : bool, address : xlenbits, data : xlenbits) -> unit = {
  let low_bits : xlenbits = zero_extend(if xlen == 32 then 0b011 else 0b111);
  let noted : isecheck_access = struct { is_store = is_store, address = address & ~(low_bits), data = data };
  match isecheck_accesses {
    0b000 => { isecheck_access0 = noted; isecheck_accesses = 0b001 },
    0b001 => { isecheck_access1 = noted; isecheck_accesses = 0b010 },
    0b010 => { isecheck_access2 = noted; isecheck_accesses = 0b011 },
    0b011 => { isecheck_access3 = noted; isecheck_accesses = 0b100 },
    _     => isecheck_stray = 0b100,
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
