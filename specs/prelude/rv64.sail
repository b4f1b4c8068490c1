type xlen : Int = 64
