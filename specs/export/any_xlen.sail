// In the place of the prelude's rv32.sail: XLEN as the official model has it, known only at run time.
type xlen : Int
constraint xlen in {32, 64}
