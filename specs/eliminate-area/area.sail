// The area-optimised configuration of eLIMInate. A zero goes ahead of each share, along the same path.
// There are no seeds, and ms is ignored.

function store_share(address : xlenbits, _ms : bits(2), share : xlenbits) -> unit = {
  store_word(address, zeros());
  store_word(address, share)
}

// The zero comes from the word below the stack, whose content is lost. So a load of that word gives zero.
function load_share(address : xlenbits, _ms : bits(2)) -> xlenbits = {
  let scratch : xlenbits = (X(sp) - zero_extend(0x4)) & ~(zero_extend(0b11));
  store_word(scratch, zeros());
  let _ = load_word(scratch);
  load_word(address)
}
