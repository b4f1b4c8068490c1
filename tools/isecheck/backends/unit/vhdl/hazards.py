"""Finds VHDL that a simulator runs otherwise than GHDL synthesizes it, and refuses what cannot be mended."""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from isecheck.backends.unit.vhdl.tree import Element, Location, Tree, kind

__all__ = ["IntegerRange", "check_design", "integer_ranges", "stale_variables"]

_NAMES = ("simple_name", "selected_name")
_SELECTS = ("indexed_name", "slice_name", "selected_element")
_SIGNALS = ("signal_declaration", "interface_signal_declaration")
_BOUNDS = ("_array_attribute", "subtype_attribute", "element_attribute")
_UNSYNTHESIZABLE = {
    "file_declaration": "no cache key would cover a file; write a table out, and a message with report",
    "signal_force_assignment_statement": "no synthesis tool builds a force; assign the signal",
}


class IntegerRange(NamedTuple):
    """The values that an integer may have where GHDL cuts it. None stands for what the bits can hold."""

    low: int | None
    high: int | None


class _Access(NamedTuple):
    name: Element
    declaration: Element
    # From the innermost out.
    selects: tuple[Element, ...]


def _access(tree: Tree, name: Element | None) -> _Access | None:
    """What a name stands for, through any aliases."""
    node, selects = name, list[Element]()
    while node is not None and kind(node) in _SELECTS:
        selects.insert(0, node)
        node = tree.child(node, "prefix")
    declaration = tree.child(node, "named_entity") if kind(node) in _NAMES else None
    if name is None or declaration is None:
        return None
    if kind(declaration) == "object_alias_declaration":
        aliased = _access(tree, tree.child(declaration, "name"))
        return aliased and _Access(name, aliased.declaration, (*aliased.selects, *selects))
    return _Access(name, declaration, tuple(selects))


def _is_edge(tree: Tree, node: Element) -> bool:
    called = tree.child(node, "implementation")
    if kind(node) == "function_call" and not tree.is_own(called):
        return tree.name(called) in ("rising_edge", "falling_edge")
    return kind(node) in ("event_attribute", "stable_attribute")


def _edges(tree: Tree, node: Element | None) -> list[Element]:
    return [] if node is None else [inner for inner in tree.walk(node) if _is_edge(tree, inner)]


def _reads(tree: Tree, node: Element, called: set[Element], is_target: bool = False) -> Iterator[_Access]:
    """What is read other than on a clock's edge, in the order of the text, and also by subprograms."""
    if kind(node).endswith(_BOUNDS) or kind(node) in ("assertion_statement", "report_statement"):
        return
    if kind(node) in (*_NAMES, *_SELECTS) and (access := _access(tree, node)):
        yield from () if is_target else [access]
        inner = [one for select in access.selects for one in tree.inner(select) if one.tag != "prefix"]
    elif edges := _edges(tree, tree.child(node, "condition")):
        inner = [*edges, *node.findall("else_clause")]
    else:
        inner = list(tree.inner(node))
    body = tree.child(node, "implementation", "subprogram_body")
    if body is not None and tree.is_own(body) and body not in called:
        called.add(body)
        formals = tree.items(
            tree.resolved(body.findall("subprogram_specification")[0]), "interface_declaration_chain"
        )
        yield from (one for one in _reads(tree, body, called) if one.declaration not in formals)
    for one in inner:
        if one.tag != "declaration_chain" or kind(node) != "sensitized_process_statement":
            yield from _reads(tree, one, called, one.tag == "target")


def _spelling(tree: Tree, select: Element) -> list[tuple[str | None, ...]]:
    parts = [select, *(node for one in tree.inner(select) if one.tag != "prefix" for node in tree.walk(one))]
    return [(kind(node), node.get("identifier"), node.get("value"), node.get("direction")) for node in parts]


def _check_sensitivity(tree: Tree, process: Element) -> None:
    listed = list(filter(None, (_access(tree, name) for name in tree.items(process, "sensitivity_list"))))
    is_concurrent = process.find("process_origin") is not None
    remedy = "pass it as an argument" if is_concurrent else "list all of it"
    # Such a statement is sensitive to all that it names itself.
    own = set(tree.walk(process)) if is_concurrent else set()
    for read in _reads(tree, process, set()):
        if kind(read.declaration) not in _SIGNALS or read.name in own:
            continue
        path = [_spelling(tree, select) for select in read.selects]
        paths = [
            [_spelling(tree, s) for s in one.selects] for one in listed if one.declaration is read.declaration
        ]
        if not any(path[: len(heard)] == heard for heard in paths):
            raise tree.refusal(
                read.name,
                f'"{tree.name(read.declaration)}" is read here but is not in the sensitivity list, so a '
                f"simulator misses its changes; {remedy}",
            )


def _is_clocked(tree: Tree, process: Element) -> bool:
    return kind(process) == "process_statement" or bool(_edges(tree, process))


def _variables(tree: Tree, process: Element) -> list[Element]:
    return [one for one in tree.items(process, "declaration_chain") if kind(one) == "variable_declaration"]


def _assigned(tree: Tree, statement: Element) -> Iterator[_Access]:
    """What it assigns, or passes to a procedure that may."""
    for node in tree.walk(statement):
        target = tree.child(node, "target")
        if kind(node) == "procedure_call":
            names = list(tree.walk(node))
        else:
            names = (
                [] if target is None else list(tree.walk(target)) if kind(target) == "aggregate" else [target]
            )
        yield from filter(None, (_access(tree, name) for name in names))


def _check_clocked_variables(tree: Tree, process: Element) -> None:
    """A variable is a register only where it is assigned on the edge, and read there or afterwards."""
    variables, is_after = _variables(tree, process), False
    for statement in tree.items(process, "sequential_statement_chain"):
        accesses = _assigned(tree, statement) if is_after else _reads(tree, statement, set())
        for access in (one for one in accesses if one.declaration in variables):
            raise tree.refusal(
                access.name,
                f'"{tree.name(access.declaration)}" is {"assigned after" if is_after else "read before"} the '
                "test of the clock's edge, so a simulator shows its value late; make it a signal",
            )
        is_after |= bool(_edges(tree, statement))


def _check_drivers(tree: Tree, processes: list[Element]) -> None:
    """A process drives all of an array that it assigns at an index which is not static."""
    drivers: dict[Element, dict[Element, list[_Access]]] = defaultdict(lambda: defaultdict(list))
    for process in processes:
        for node in tree.walk(process):
            target = _access(tree, tree.child(node, "target"))
            if target and kind(target.declaration) in _SIGNALS:
                drivers[target.declaration][process].append(target)
    for signal, by_process in drivers.items():
        for process, targets in by_process.items():
            for target in targets:
                moving = [n for n, one in enumerate(target.selects) if one.get("name_staticness") == "none"]
                fixed = [_spelling(tree, select) for select in target.selects[: min(moving, default=0)]]
                others = [one for other, own in by_process.items() if other is not process for one in own]
                if moving and any(
                    [_spelling(tree, select) for select in one.selects[: len(fixed)]] == fixed
                    for one in others
                ):
                    raise tree.refusal(
                        target.name,
                        f'in a simulator this drives every element of "{tree.name(signal)}", and so does '
                        "another process; assign them in one process, or in a generate loop",
                    )


def _is_weak(tree: Tree, node: Element) -> bool:
    if kind(node) == "character_literal":
        return tree.name(node) in ("'L'", "'H'") and "std_ulogic" in tree.type_names(node)
    content = node.find("string8_id") if kind(node) == "string_literal8" else None
    digits = set(content.get("content", "")) if content is not None else set()
    return bool(digits & {"L", "H"}) and "string" not in tree.type_names(node)


def _check_node(tree: Tree, node: Element) -> None:
    if cause := _UNSYNTHESIZABLE.get(kind(node)):
        raise tree.refusal(node, cause)
    if kind(node) == "waveform_element" and node.find("time") is not None:
        raise tree.refusal(node, "a simulator delays this, and synthesis does not; take out the after clause")
    if kind(node) == "variable_declaration" and node.get("shared_flag") == "true":
        raise tree.refusal(node, "processes race for a shared variable in a simulator; make it a signal")
    if _is_weak(tree, node):
        raise tree.refusal(node, "a simulator tells 'L' and 'H' from '0' and '1', and synthesis does not")


def _processes(tree: Tree, units: list[Element]) -> list[Element]:
    return [node for unit in units for node in tree.walk(unit) if kind(node).endswith("process_statement")]


def _unconditional(tree: Tree, node: Element) -> list[Element]:
    """The processes that exist under any generics. Two others may be alternatives."""
    if kind(node).endswith("process_statement"):
        return [node]
    if kind(node) in ("if_generate_statement", "case_generate_statement"):
        for body in (one for one in tree.walk(node) if kind(one) == "generate_statement_body"):
            _check_drivers(tree, _unconditional(tree, body))
        return []
    return [process for inner in tree.inner(node) for process in _unconditional(tree, inner)]


def check_design(tree: Tree, units: list[Element]) -> None:
    for unit in units:
        for node in tree.walk(unit):
            _check_node(tree, node)
        _check_drivers(tree, _unconditional(tree, unit))
    for process in _processes(tree, units):
        listed = process.find("sensitivity_list")
        if kind(process) == "sensitized_process_statement" and (
            listed is None or listed.get("list-id") != "all"
        ):
            _check_sensitivity(tree, process)
        if kind(process) == "sensitized_process_statement" and _edges(tree, process):
            _check_clocked_variables(tree, process)


def stale_variables(tree: Tree, units: list[Element]) -> set[Location]:
    """Those of processes without a clock. Until it is assigned, each has its value from the run before."""
    found = set()
    for process in (one for one in _processes(tree, units) if not _is_clocked(tree, one)):
        bodies = tree.reached([process])
        assigned = {access.declaration for body in bodies for access in _assigned(tree, body)}
        found |= {tree.location(variable) for variable in assigned.intersection(_variables(tree, process))}
    return found


def _index_range(tree: Tree, subtype: Element) -> IntegerRange | None:
    """None unless its lower bound is a plain number."""
    bounds = tree.child(subtype, "range_constraint")
    limits = [tree.child(bounds, end) for end in ("left_limit", "right_limit")]
    values = [
        int(one.attrib["value"]) if one is not None and kind(one) == "integer_literal" else None
        for one in limits
    ]
    low, high = values if bounds is not None and bounds.get("direction") == "to" else reversed(values)
    return None if low is None or low < 0 else IntegerRange(low, high)


def integer_ranges(tree: Tree, units: list[Element]) -> dict[Location, IntegerRange | None]:
    """For each integer expression. GHDL cuts an index modulo the array's size, so that needs its bounds."""
    nodes = [node for unit in units for node in tree.walk(unit)]
    found: dict[Location, IntegerRange | None] = {}
    for node in nodes:
        if "expr_staticness" in node.attrib and "integer" in (names := tree.type_names(node)):
            found[tree.location(node)] = IntegerRange(
                0 if {"natural", "positive"} & set(names) else None, None
            )
    for node in (node for node in nodes if kind(node) == "indexed_name"):
        array = tree.child(node, "prefix", "type")
        subtypes = (
            []
            if array is None or array.get("index_constraint_flag") != "true"
            else tree.items(array, "index_subtype_list")
        )
        for index, subtype in itertools.zip_longest(tree.items(node, "index_list"), subtypes):
            if tree.location(index) in found:
                found[tree.location(index)] = None if subtype is None else _index_range(tree, subtype)
    return found
