"""Small units for the Xoodyak and Ascon ISEs, into which tests plant faults."""

from folders import TEST_DATA

from isecheck.readers.manifest import load_ise

RTL = TEST_DATA / "rtl"

XORROL_CLAIM = "(insn_i & 32'hfe00707f) == 32'h4000702b"
XORROL_RESULT = "{rs1_i[26:0], rs1_i[31:27]} ^ {rs2_i[17:0], rs2_i[31:18]}"


def xorrol(rs1, rs2):
    def rol(x, n):
        return (x << n | x >> 32 - n) & 0xFFFFFFFF

    return rol(rs1, 5) ^ rol(rs2, 14)


def xoodyak_unit(body="assign rd_o = right;", claim=XORROL_CLAIM, before=""):
    """`body` drives rd_o, and may use the right result as `right`."""
    return f"""{before}
module my_unit (
  input  wire  [31:0] insn_i, rs1_i, rs2_i,
  output wire         claim_o,
  output wire  [31:0] rd_o
);
  wire [31:0] right = {XORROL_RESULT};
  assign claim_o = {claim};
  {body}
endmodule
"""


def ascon_unit(**replacements):
    """The text of a right Ascon unit, in which the named nets are assigned otherwise."""
    lines = (RTL / "ascon_bit_by_bit.sv").read_text().splitlines()
    for name, expression in replacements.items():
        (index,) = (n for n, line in enumerate(lines) if line.startswith(f"  assign {name} ="))
        lines[index] = f"  assign {name} = {expression};"
    return "\n".join(lines)


def write_ise(folder, rtl, manifest="", spec='builtin = "xoodyak"', sail=None):
    """An ISE folder. `manifest` continues its [rtl] table."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "unit.sv").write_text(rtl)
    if sail:
        (folder / "spec.sail").write_text(sail)
        spec = 'sources = ["spec.sail"]'
    (folder / "ise.toml").write_text(
        f'version = 1\n[spec]\n{spec}\n[rtl]\nsources = ["unit.sv"]\n{manifest}\n'
    )
    return folder


def planted(folder, name, edits):
    """The options that put a copy of a built-in unit in its place, with each text replaced once."""
    rtl = load_ise(name).rtl
    texts = {folder / source.name: source.read_text() for source in rtl.sources}
    for old, new in edits.items():
        (file,) = (file for file, text in texts.items() for _ in range(text.count(old)))
        texts[file] = texts[file].replace(old, new)
    for file, text in texts.items():
        file.write_text(text)
    return [word for file in texts for word in ("--rtl", file)]
