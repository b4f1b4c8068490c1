"""An implementation, linked with the driver and run on Rocket in lock-step with the Sail."""

import collections
import dataclasses
import functools
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from isecheck.backends import core, sail
from isecheck.backends.core import CannotAttach, Outcome, Region, Retired, Slot, System
from isecheck.backends.core.faults import diagnose
from isecheck.backends.riscv_cc import BASE_EXTENSIONS, CompileError, Program
from isecheck.backends.software.calls import Reply, Request, prepare, replies
from isecheck.backends.software.kernel_code import Compiled, compile_implementation, named
from isecheck.errors import InputError, ToolError, suggestion
from isecheck.readers.algorithm import is_builtin
from isecheck.readers.cores import has_caches
from isecheck.readers.manifest import load_ise
from isecheck.records.algorithm import Implementation, Kernel, Rule, Target
from isecheck.records.bench_settings import ISAS
from isecheck.records.call import Answer, Batch, Blame, Call, CallFault, Offsets, Operation, Timing
from isecheck.records.core import Platform
from isecheck.records.instruction import ABI_NAMES
from isecheck.records.ise import Ise
from isecheck.runtime import process

__all__ = ["CannotAttach", "Firmware", "build", "run"]

# A simulation stops this long after its first call's allowance, so that a hang in a batch is found soon.
_SLICE_CYCLES = 1_000_000
_LONG_CALL_MARGIN = 4
_CALLS_PER_SIMULATION = 2000
_BYTES_PER_SIMULATION = 16 << 20


@dataclass(frozen=True)
class Firmware:
    """It can stand in a cache key, where it covers the program, the core, the units and their models."""

    implementation: Implementation
    core: System
    program: Program
    # The ISE of each unit in the core.
    ises: tuple[Ise, ...] = field(compare=False)
    # The units that were asked for, as against those that every core has.
    chosen: tuple[Slot, ...] = field(compare=False)
    compiled: Compiled | None = field(default=None, compare=False)
    # Whether to retire an instruction of Zbkb or Zbkx is a fault.
    plain: bool = False
    # Whether the caches are emptied before the first of each call's repeats.
    cold: bool = False

    @functools.cached_property
    def kernels(self) -> tuple[Kernel, ...]:
        """Those of the algorithm's kernels that it has."""
        if self.implementation.dropped_in:
            return ()
        defined = {symbol.name for symbol in self.program.symbols if symbol.address}
        return tuple(kernel for kernel in self.implementation.algorithm.kernels if kernel.function in defined)

    def run(self, calls: Sequence[Call], timeout: float = process.BUILD_SECONDS, repeat: int = 1) -> Batch:
        """Each call is made `repeat` times in a row, and has as many answers."""
        batch = self._run([_eased(call, self.implementation) for call in calls], timeout, repeat)
        if batch.fault is None and (fault := self.not_plain(batch.retired)):
            return Batch((), fault, batch.retired)
        return batch

    def not_plain(self, words: Iterable[int]) -> CallFault | None:
        """The fault of a plain build that has retired these words of units, if it is one."""
        for word in words if self.plain else ():
            slot = self.core.slot_of(word)
            if not slot or set(slot.specifications).isdisjoint(BASE_EXTENSIONS):
                continue
            # The unit may have other extensions too.
            bases = zip(BASE_EXTENSIONS, core.base_ises([], self.core.xlen), strict=True)
            for name in (name for name, (_, table) in bases if table.find(word)):
                used = slot.table.disassemble(word)
                summary = f"it was built without Zbkb and Zbkx, but retired {used} ({word:#010x})"
                hint = f'if it needs that, say needs = ["{name}"] in its kernels.toml'
                details = {} if self.implementation.dropped_in else {"hint": hint}
                return CallFault(Blame.KERNEL, "not-plain", summary, details)
        return None

    def _explained(self, fault: CallFault) -> CallFault:
        details = dict(fault.details)
        if fault.is_misaligned:
            details["cause"] = (
                "the core has no misaligned accesses, as through a byte pointer cast to a word's"
            )
            if self.implementation.dropped_in and Rule.ALIGNMENT not in self.implementation.waived:
                details["hint"] = f"to pass it only aligned buffers, add --waive {Rule.ALIGNMENT}"
        elif self.implementation.dropped_in and fault.kind == "hang" and "hint" in details:
            details["hint"] = "if it is only slow, raise --max-cycles"
        return dataclasses.replace(fault, details=details)

    def _run(self, calls: Sequence[Call], timeout: float, repeat: int) -> Batch:
        deadline = time.monotonic() + timeout
        answers: list[Answer] = []
        retired: collections.Counter[int] = collections.Counter()
        while pending := _next_calls(calls, len(answers) // repeat):
            requests = [self._request(call, repeat, self.cold) for call in pending]
            limit = repeat * self.allowance(pending[0]) + (_SLICE_CYCLES if pending[1:] else 0)
            outcome = self._simulate(requests, limit, deadline - time.monotonic())
            if outcome.compared != sum(outcome.unit_words.values()):
                raise ToolError("the simulator retired unit instructions that it did not check in lock-step")
            retired.update(outcome.unit_words)
            served = [request for request in requests for _ in range(repeat)]
            replied = list(replies(served, outcome.output))
            finished = outcome.ok and len(replied) == len(served)
            if not finished:
                del replied[len(served) - 1 :]
            regions = {region.tag: region for region in outcome.regions}
            answers += [self._answer(served[n], reply, regions.get(n)) for n, reply in enumerate(replied)]
            if not finished:
                spent = (outcome.cycles - (replied[-1].clock if replied else 0)) % (1 << 32)
                only_cut_short = (
                    outcome.verdict == "hang" and outcome.cycles >= limit and len(replied) >= repeat
                )
                if not only_cut_short or spent > self.allowance(pending[len(replied) // repeat]):
                    fault = diagnose(outcome, self.core, self.ises, self.program)
                    return Batch(tuple(answers), self._explained(fault), retired)
                del answers[len(answers) - len(answers) % repeat :]
        return Batch(tuple(answers), None, retired)

    def trace(self, calls: Sequence[Call], timeout: float = process.BUILD_SECONDS) -> list[Retired]:
        """What the last call's measured function executed, between the marks that begin and end it."""
        requests = [self.request(call) for call in calls]
        outcome = self._simulate(requests, sum(map(self.allowance, calls)), timeout, traced=True)
        last = outcome.regions[-1] if outcome.ok and outcome.regions else None
        length = last.retired + last.emulated + 2 if last else 0
        return [outcome.trace[n] for n in range(-length, 0)]

    def code_bytes(self, function: str) -> int | None:
        """The size of the function, and of the implementation's code and constants that it can reach.

        None if the function is not global.
        """
        return self.compiled.code_bytes(function) if self.compiled else None

    def request(self, call: Call) -> Request:
        """What the driver is given for the call, under the implementation's waivers."""
        return self._request(_eased(call, self.implementation))

    def _request(self, call: Call, repeat: int = 1, cold: bool = False) -> Request:
        own = self.implementation
        return prepare(own.algorithm, call, repeat, cold, roomy=Rule.OVERRUN in own.waived)

    def allowance(self, call: Call) -> int:
        """The cycles after which the call has hung."""
        usual = self.implementation.algorithm.kernel(call.kernel).cycles if call.kernel else 0
        return max(self.implementation.max_cycles * (100 + call.size) // 100, _LONG_CALL_MARGIN * usual)

    def _simulate(
        self, requests: Sequence[Request], limit: int, timeout: float, traced: bool = False
    ) -> Outcome:
        return core.run(
            self.core,
            self.program,
            input=b"".join(request.header + request.arena for request in requests),
            max_cycles=limit,
            lockstep=True,
            trace="regions" if traced else False,
            timeout=timeout,
        )

    def _answer(self, request: Request, reply: Reply, region: Region | None) -> Answer:
        answer = request.answer(reply)
        damage = list(answer.damage)
        function = self._names.get(reply.function)
        if clobbered := [name for n, name in enumerate(ABI_NAMES) if reply.clobbered >> n & 1]:
            damage.append(f"did not preserve the callee-saved register {', '.join(clobbered)}")
        if reply.measured_calls != 1 or region is None:
            damage.append(f"made {reply.measured_calls} calls through ISECHECK_MEASURE in place of one")
        timing = Timing(*region[1:]) if region else None
        if answer.status and Rule.WITHHOLDING in self.implementation.waived:
            answer = dataclasses.replace(answer, untouched=True)
        return dataclasses.replace(answer, damage=tuple(damage), timing=timing, function=function)

    @functools.cached_property
    def _names(self) -> dict[int, str]:
        symbols = sorted(self.program.symbols, key=lambda symbol: symbol.is_function)
        return {symbol.address: symbol.name for symbol in symbols}


def _eased(call: Call, implementation: Implementation) -> Call:
    waived = implementation.waived
    if Rule.TRUNCATION in waived and call.operation is Operation.DECRYPT:
        # It is still a forgery, and still has no plaintext.
        call = dataclasses.replace(
            call, message=call.message.ljust(implementation.algorithm.tag_bytes, b"\xa5")
        )
    if Rule.OVERRUN in waived and call.operation is Operation.DECRYPT:
        call = dataclasses.replace(call, null_if_empty=False)
    call = dataclasses.replace(call, offsets=Offsets()) if Rule.ALIGNMENT in waived else call
    return dataclasses.replace(call, in_place=False) if Rule.IN_PLACE in waived else call


def _next_calls(calls: Sequence[Call], start: int) -> list[Call]:
    taken, size = [], 0
    for call in calls[start : start + _CALLS_PER_SIMULATION]:
        if size > _BYTES_PER_SIMULATION:
            break
        taken.append(call)
        size += 2 * call.size
    return taken


def _units(target: Target) -> list[Ise]:
    implementation, ise = target.implementation, target.ise
    needed = [implementation.ise, *implementation.also_needs]
    if ise is None:
        return [load_ise(name) for name in dict.fromkeys(needed) if name]
    if is_builtin(implementation) and ise.sail.subset is not None:
        whole = dataclasses.replace(ise, sail=dataclasses.replace(ise.sail, subset=None))
        if sail.table(whole) != sail.table(ise):
            reused = " and ".join(ise.reuses)
            raise CannotAttach(f"the built-in kernels need all of {reused}, and {ise.name} has a subset")
    if not is_builtin(implementation):
        needed.pop(0)
    present = ise.name, *ise.builtin_names
    return [ise, *(load_ise(n) for n in dict.fromkeys(needed) if n and n not in present)]


def _refuse_what_cannot_be_plain(target: Target) -> None:
    if not target.build.plain:
        return
    if needs := target.implementation.needs:
        raise CannotAttach(f"it needs {' and '.join(name.capitalize() for name in needs)}")
    if not target.platform.is_traced:
        raise CannotAttach("that simulator has no trace, which would show that no Zbkb or Zbkx retires")


def _compile(target: Target, system: System) -> Compiled:
    try:
        return compile_implementation(target.implementation, system, target.build)
    except CompileError:
        if not target.build.plain:
            raise
    # This raises the error again, unless the extensions were all that it lacked.
    compile_implementation(target.implementation, system, dataclasses.replace(target.build, isa=ISAS[0]))
    raise CannotAttach("it needs Zbkb or Zbkx, and does not compile without them")


def build(target: Target) -> Firmware:
    """Raises InputError; among those, CannotAttach gives the reason for a skipped check."""
    implementation, ises = target.implementation, _units(target)
    _refuse_what_cannot_be_plain(target)
    platform, tested = target.platform, [target.ise.name] if target.ise else []
    if platform.simulator:
        # These then join as the base, which traps compute where the user's core lacks it.
        ises = [ise for ise in ises if ise.name in tested or not ise.name.startswith(BASE_EXTENSIONS)]
    if platform.icache_kib != Platform.icache_kib and not has_caches(target.host):
        raise CannotAttach("only the built-in Rocket has a choice of instruction caches")
    system = core.build(
        ises,
        xlen=implementation.xlen,
        rocc=tested if platform.rocc else (),
        simulator=platform.simulator,
        icache_kib=platform.icache_kib,
        host=None if target.ise or platform.host == Platform.host else platform.host,
    )
    chosen = system.slots[: len(ises)]
    ises += [load_ise(slot.name) for slot in system.slots[len(ises) :]]
    compiled = _compile(target, system)
    program = compiled.with_driver()
    firmware = Firmware(implementation, system, program, tuple(ises), chosen, compiled, target.build.plain)
    for kernel in () if implementation.dropped_in else implementation.algorithm.kernels:
        if kernel not in firmware.kernels and not kernel.optional:
            hint = suggestion(kernel.function, [s.name for s in firmware.program.symbols if s.address])
            raise InputError(f"{named(implementation)} does not define {kernel.function}{hint}")
    return firmware


def run(
    implementation: Implementation,
    ise: Ise | None,
    calls: Sequence[Call],
    timeout: float = process.BUILD_SECONDS,
) -> Batch:
    return build(Target(implementation, ise)).run(calls, timeout)
