"""The tools, where each comes from, and which versions are accepted."""

from dataclasses import dataclass

__all__ = ["CATALOGUE", "Recipe"]


@dataclass(frozen=True)
class Recipe:
    name: str
    purpose: str
    program: str
    # "conda" for conda-forge, whose versions are pinned; "debian" for Debian testing, which drops old ones.
    # Where Debian cannot serve, makers.py has another source for the tools that every proof needs.
    source: str
    packages: tuple[str, ...]
    # Accepted versions: at least the first, and below the second.
    accepted: tuple[str, str]
    version_flag: str = "--version"
    # Of a Debian package: patterns of large files that isecheck never uses.
    unused: tuple[str, ...] = ()

    @property
    def variable(self) -> str:
        """The environment variable that names the user's own copy."""
        return f"ISECHECK_{self.name.upper().replace('-', '_')}"


_GCC = ("gcc=16.2.0", "sysroot_linux-64=2.17")
_GLIBC = ("libc6", "libgmp10")
_RISCV_GCC = (
    "gcc-riscv64-unknown-elf", "binutils-riscv64-unknown-elf", *_GLIBC,
    "libgcc-s1", "libstdc++6", "libisl23", "libmpc3", "libmpfr6", "libzstd1", "zlib1g",
)  # fmt: skip

CATALOGUE = {
    recipe.name: recipe
    for recipe in (
        Recipe(
            "sail", "compiles specifications", "sail",
            "debian", ("sail-ocaml", "libsail-ocaml-dev", *_GLIBC), ("0.20.2", "0.22"),
        ),
        Recipe("z3", "solves Sail's type constraints", "z3", "conda", ("libz3=5.1.0",), ("4.8", "6")),
        Recipe("cc", "builds C models", "gcc", "conda", (*_GCC, "gmp=6.3.0"), ("10", "99")),
        Recipe("yosys", "elaborates RTL", "yosys", "conda", ("yosys=0.69",), ("0.69", "1"), "-V"),
        Recipe(
            "bitwuzla", "solves proof obligations", "bitwuzla",
            "debian", ("bitwuzla", "libbitwuzla0", "libstdc++6", "libgcc-s1", *_GLIBC), ("0.7", "2"),
        ),
        Recipe(
            "verilator", "simulates units and Rocket", "verilator",
            "conda", ("verilator=5.052", "gxx=16.2.0", *_GCC), ("5.038", "6"),
        ),
        Recipe(
            "clang", "compiles for RISC-V", "clang", "conda", ("clang=22.1.5", "lld=22.1.6"), ("17", "99"),
        ),
        # The first release to know Zbkb is 12.
        Recipe(
            "riscv-gcc", "compiles for RISC-V with --compiler gcc", "riscv64-unknown-elf-gcc",
            "debian", _RISCV_GCC, ("12", "99"), "-dumpfullversion",
            unused=("*.a", "cc1plus", "lto1", "*lto-dump*"),
        ),
        Recipe(
            "java", "generates Rocket", "java",
            "conda", ("openjdk=17.0.18", "maven=3.9.16"), ("11", "18"), "-version",
        ),
        Recipe(
            "ghdl", "synthesizes VHDL", "ghdl-mcode",
            "debian", ("ghdl-mcode", "ghdl-common", "libc6", "libgcc-s1", "zlib1g"), ("6", "8"),
        ),
        Recipe("cadical", "solves lemmas in equiv", "cadical", "conda", ("cadical=2.1.3",), ("2", "4")),
        Recipe("dtc", "serves Spike in archtest --official", "dtc", "conda", ("dtc=1.7.2",), ("1.4", "2")),
    )
}  # fmt: skip
