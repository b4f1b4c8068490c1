"""Finds, in the sources, the names of the rules by which a check can fail."""

import ast
import re
from collections import Counter
from pathlib import Path

from folders import REPOSITORY

UNNAMED = "(unnamed)"

_COMMENT = re.compile(r"//.*")
_NUMBER = re.compile(r"_(\{\{.*?\}\}|%d)")
_ASSERTION = re.compile(r"(?:(\w+|\{\{ \w+ \}\}) *: *)?\b(?:assert|cover)(?: property| final)? *\(")
# A monitor gives each rule an output, which a harness asserts.
_OUTPUT = re.compile(r'assign (\w+)_fails\b|call holds\("(\w+)')
_VERDICT = re.compile(r'(?:finish\(\{"|misbehaved\((?!const)|return "it )[^;]*;')
# The errors by which isecheck refuses to trust a tool, a reading of the RTL or the reference C.
_DISTRUST = re.compile(
    r"does not confirm|differs from its C model|reads another circuit|^the reference C (?!crashed)"
)
# These refuse RTL that a simulator runs otherwise than it is proved. Other refusals of input are no rules.
_ON_READINGS = (
    "_process",
    "_check_combinational",
    "_check_start",
    "_check_initial_blocks",
    "_check_races",
    "_commented",
)
_GIVING_REASONS = ("_wrong", "_stray_write")
# It only says who is to blame for a verdict of the monitors.
_RETELLING = "core/faults.py"


def in_hdl(text):
    text = _NUMBER.sub("", _COMMENT.sub("", text))
    labels = [label or UNNAMED for label in _ASSERTION.findall(text) if not label.startswith("{{")]
    outputs = [plain or held for plain, held in _OUTPUT.findall(text)]
    return [*labels, *outputs]


def in_cxx(text):
    """A rule's name is its message, or else its kind of verdict."""
    names = []
    for statement in _VERDICT.findall(_COMMENT.sub("", text)):
        strings = [string for string in re.findall(r'"([^"]*)"', statement) if string]
        # Some only pass on the message of another rule.
        names += [string for string in strings if " " in string] or [s for s in strings if s == "trap"]
    return names


def _words(nodes):
    """The first line of the first literal, with {} for what is filled in."""
    for node in nodes:
        parts = node.values if isinstance(node, ast.JoinedStr) else [node]
        if isinstance(node, ast.BinOp | ast.IfExp):
            return _words([node.left if isinstance(node, ast.BinOp) else node.body])
        if any(isinstance(part, ast.Constant) and isinstance(part.value, str) for part in parts):
            return "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in parts).split(
                "\n"
            )[0]
    return ""


def _stated(node, function):
    """The expressions that describe the rule, if this node is one."""
    match node:
        case ast.Call(func=ast.Name(id="ToolError" | "InputError"), args=args) if _DISTRUST.search(
            _words(args)
        ):
            return args
        case ast.Call(func=ast.Attribute(attr="refusal"), args=args) if function in _ON_READINGS:
            return args
        case ast.Call(func=called, args=args, keywords=keywords):
            given = {ast.unparse(each) for each in (*args, *(keyword.value for keyword in keywords))}
            is_fault = ast.unparse(called) == "CallFault" and any(each.startswith("Blame.") for each in given)
            if is_fault or "Status.FAIL" in given or ast.unparse(called) in ("fault", "damage.append"):
                return args
        case ast.Assign(targets=[ast.Attribute(attr="fault")], value=ast.Tuple(elts=parts)) if _words(parts):
            return parts
        case ast.Assign(value=ast.IfExp(body=chosen)) if ast.unparse(chosen) == "Status.FAIL":
            return []
        case ast.Return(value=reason) if function in _GIVING_REASONS and _words([reason]):
            return [reason]
    return None


def _sites(node, function):
    if isinstance(node, ast.FunctionDef):
        # Its callers are the rules.
        if function and node.name == "fault":
            return
        function = function or node.name
    if (stated := _stated(node, function)) is not None:
        yield ": ".join(filter(None, (function, _words(stated))))
    for child in ast.iter_child_nodes(node):
        yield from _sites(child, function)


def in_python(text):
    """Verdicts of failure, faults and damage. A rule's name is its function, with its kind or message."""
    return list(_sites(ast.parse(text), ""))


def _numbered(names):
    """A name that comes again in a file is another rule."""
    return {
        name if n == 0 else f"{name} #{n + 1}" for name, count in Counter(names).items() for n in range(count)
    }


def all_rules():
    """By file, from the repository's root."""
    readers = dict.fromkeys((".sv", ".svh", ".v", ".scala"), in_hdl)
    readers |= {".h": in_cxx, ".cpp": in_cxx, ".py": in_python}
    found = {}
    for folder in ("formal", "rtl", "tools/isecheck"):
        for path in sorted((REPOSITORY / folder).rglob("*")):
            reader = readers.get(Path(path.name.removesuffix(".j2")).suffix)
            if reader and not path.match(_RETELLING) and (names := reader(path.read_text())):
                found[path.relative_to(REPOSITORY).as_posix()] = _numbered(names)
    return found
