// Closes the scattered definitions. A word that no clause decodes is illegal.

union clause instruction = ILLEGAL : unit
mapping clause encdec = backwards _ => ILLEGAL()
function clause execute ILLEGAL() = ()

end instruction
end encdec
end execute
