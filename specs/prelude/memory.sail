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
