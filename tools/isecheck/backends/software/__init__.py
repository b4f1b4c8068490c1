"""Reference C and kernels: building them, calling them and comparing their answers."""
