"""The text of small Sail instructions."""

OPERANDS = "spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)"
SUM = "X(rd) = X(rs1) + X(rs2)"


def bits(funct7):
    return f"0b{funct7:07b} @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b0001011"


def r_type(name, funct7, body=SUM, when="true", without=""):
    """Four lines: the union, encdec, assembly and execute clauses. `without` leaves one of them blank."""
    head = f"{name.upper()}(rs2, rs1, rd)"
    clauses = {
        "union": f"union clause instruction = {name.upper()} : (regidx, regidx, regidx)",
        "encdec": f"mapping clause encdec = {head} <-> {bits(funct7)} when {when}",
        "assembly": f'mapping clause assembly = {head} <-> "x.{name}" ^ {OPERANDS}',
        "execute": f"function clause execute {head} = {{ {body}; RETIRE_SUCCESS }}",
    }
    return "".join(f"{'' if kind == without else text}\n" for kind, text in clauses.items())
