"""Plants faults in a unit's netlist with Yosys, and compares the mutants with the original."""

from isecheck.backends.netlist.mutation.family import MutantFamily
from isecheck.backends.netlist.mutation.faults import Mutation, choose_faults
from isecheck.backends.netlist.mutation.planting import family_unit, mutant_unit, planting_script, select_bits

__all__ = [
    "MutantFamily",
    "Mutation",
    "choose_faults",
    "family_unit",
    "mutant_unit",
    "planting_script",
    "select_bits",
]
