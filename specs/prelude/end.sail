// Closes the scattered definitions. A word that no clause decodes is illegal.

union clause instruction = ISECHECK_ILLEGAL : unit
mapping clause encdec = backwards _ => ISECHECK_ILLEGAL()
function clause execute ISECHECK_ILLEGAL() = Illegal_Instruction()

// Keeps the enumeration from being empty.
enum clause extension = Ext_isecheck
function clause hartSupports(_) = true
function clause currentlyEnabled(_) = false

end extension
end hartSupports
end currentlyEnabled
end instruction
end encdec
end execute
end assembly
