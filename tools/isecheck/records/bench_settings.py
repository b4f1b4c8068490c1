"""The settings under which code is built and timed."""

from dataclasses import dataclass, field

__all__ = ["CACHE_STATES", "COMPILERS", "ICACHE_KIB", "ISAS", "LEVELS", "BenchSettings", "Build"]

# The first of each is the default.
COMPILERS = ("clang", "gcc")
LEVELS = ("O2", "Os", "O3")
# With Zbkb and Zbkx, and without.
ISAS = ("zbk", "plain")
CACHE_STATES = ("warm", "cold")
ICACHE_KIB = (16, 4)


@dataclass(frozen=True)
class Build:
    compiler: str = COMPILERS[0]
    level: str = LEVELS[0]
    isa: str = ISAS[0]

    @property
    def plain(self) -> bool:
        return self.isa == "plain"

    @property
    def options(self) -> tuple[str, ...]:
        """The words of a command line that select it."""
        chosen = (
            ("--compiler", self.compiler, COMPILERS),
            ("--opt", self.level, LEVELS),
            ("--isa", self.isa, ISAS),
        )
        return tuple(word for flag, value, known in chosen if value != known[0] for word in (flag, value))

    def __str__(self) -> str:
        return f"{self.compiler} -{self.level} {self.isa}"


@dataclass(frozen=True)
class BenchSettings:
    """One cell of the benchmark's matrix."""

    build: Build = field(default_factory=Build)
    cache: str = CACHE_STATES[0]
    icache_kib: int = ICACHE_KIB[0]

    def __str__(self) -> str:
        return f"{self.build} {self.cache} {self.icache_kib}KiB"
