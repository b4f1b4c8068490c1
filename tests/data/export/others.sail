// The model asks about extensions whose modules the test leaves out, to keep the interpreter quick.
function clause currentlyEnabled(_) = false
