type xlen : Int = 32
