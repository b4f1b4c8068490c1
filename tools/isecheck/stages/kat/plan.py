"""The known-answer tests of an ISE, for the stages that build on them."""

from isecheck.backends import sail
from isecheck.backends.software import firmware
from isecheck.backends.software.tag_sweep import borrows, is_swept
from isecheck.errors import ToolError
from isecheck.readers.algorithm import implementations_for
from isecheck.records.algorithm import Algorithm, Kind, Target
from isecheck.records.instruction import Operands
from isecheck.records.ise import Ise
from isecheck.runtime.jobs import Job
from isecheck.stages.kat import layout
from isecheck.stages.kat.job import KatJob
from isecheck.stages.kat.sampling import CycleBudget, spread

__all__ = ["jobs_for", "stimulus"]

_OWN = CycleBudget(whole=25_000_000, sample=1_200_000)
# For an implementation that is not the ISE's own, though it uses the unit: Zbkb has every base one.
_BORROWED = CycleBudget(whole=0, sample=400_000)
_TRACED_RECORDS, _TRACED_BYTES = 4, 64


def _naming(algorithm: Algorithm, ise: Ise) -> tuple[str, ...]:
    own = algorithm.manifest in ise.algorithms
    return (algorithm.name, "--ise", ise.argument) if own else (algorithm.name,)


def jobs_for(ise: Ise, *, rivals: bool = False) -> list[Job]:
    """Each of the ISE's algorithms whole on the reference C, and its implementations within a budget."""
    implementations = implementations_for(ise, rivals=rivals)
    algorithms = {one.algorithm.name: one.algorithm for one in implementations}
    jobs: list[Job] = [KatJob(one, _naming(one, ise), ise=ise.name) for one in algorithms.values()]
    for one in implementations:
        if one.algorithm.kind is not Kind.KERNELS or layout.listed(one.algorithm, on_core=True):
            target, sample = Target(one, ise), _BORROWED if borrows(one, ise) else _OWN
            jobs.append(
                KatJob(one.algorithm, target.arguments, target, sample=sample, sweep=is_swept(one, ise))
            )
    return jobs


def stimulus(ise: Ise, records: int = _TRACED_RECORDS) -> list[Operands]:
    """What the ISE's unit is given on the core, over this many short records of each implementation.

    Sources that an instruction lacks are 0. Raises firmware.CannotAttach.
    """
    table, fed = sail.table(ise), dict[Operands, None]()
    for one in implementations_for(ise, rivals=False):
        if one.algorithm.kind is Kind.KERNELS:
            continue
        program = firmware.build(Target(one, ise))
        calls = [call for call in layout.inputs(one.algorithm) if call.size <= _TRACED_BYTES]
        for index in spread(len(calls), records):
            if not (trace := program.trace([calls[index]])):
                raise ToolError(f'"{one.name}" of {one.algorithm.name} does not run to its end on the core')
            for step in trace:
                if step.by_unit and (instruction := table.find(step.insn)):
                    fed[
                        Operands(step.insn, **{name: getattr(step, name) for name in instruction.sources})
                    ] = None
    return list(fed)
