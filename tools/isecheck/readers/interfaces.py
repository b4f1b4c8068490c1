"""The registry of interfaces, which is the folders of formal/interfaces, and their keys under [rtl]."""

import re
import tomllib
from typing import Any

from isecheck.readers.toml import Section
from isecheck.records.interface import NATIVE_NAME, Option
from isecheck.resources import ROOT

__all__ = ["INTERFACES", "INTERFACE_KEYS", "read_interface", "read_state"]

_FOLDERS = sorted(path for path in (ROOT / "formal" / "interfaces").iterdir() if path.is_dir())
_PATH = re.compile(r"[A-Za-z_]\w*(\.[A-Za-z_]\w*|\[\d{1,5}(:\d{1,5})?\])*", re.ASCII)
_MAX_STATE_LATENCY = 64
# By interface and key: its `choices` or its `range`, and its `default` or why it is `needed`.
_OPTIONS: dict[str, dict[str, dict[str, Any]]] = {
    folder.name: tomllib.loads(file.read_text(encoding="utf-8")) if file.exists() else {}
    for folder in _FOLDERS
    for file in [folder / "options.toml"]
}
for _name in _OPTIONS.keys() - {NATIVE_NAME}:
    _OPTIONS[_name]["state_latency"] = {"range": [0, _MAX_STATE_LATENCY], "default": 4}

INTERFACES = tuple(_OPTIONS)
INTERFACE_KEYS = ("interface", "state", *dict.fromkeys(key for keys in _OPTIONS.values() for key in keys))


def _option(section: Section, key: str, declared: dict[str, Any]) -> Option:
    if "choices" in declared:
        chosen: Option = section.choice(key, declared["choices"])
        return chosen
    low, high = declared["range"]
    if not low <= (value := section.need(key, int)) <= high:
        raise section.error(key, f"must be from {low} to {high}")
    return value


def read_interface(section: Section) -> tuple[str, dict[str, Option]]:
    """The interface's name, and its options."""
    name = section.choice("interface", INTERFACES) if "interface" in section.values else NATIVE_NAME
    for other, keys in _OPTIONS.items():
        for key in sorted(keys.keys() & section.values.keys() - _OPTIONS[name].keys()):
            raise section.error(key, f'has no effect with the interface "{name}"; it belongs to "{other}"')
    options = {}
    for key, declared in _OPTIONS[name].items():
        if key in section.values:
            options[key] = _option(section, key, declared)
        elif "needed" in declared:
            raise section.error(key, f'is missing; the interface "{name}" needs {declared["needed"]}')
        elif "default" in declared:
            options[key] = declared["default"]
    return name, options


def read_state(section: Section) -> dict[str, tuple[str, ...]]:
    """For each of the Sail's registers, the signals inside the unit that hold it, lowest first."""
    state = {name: tuple(section.items(name, str)) for name in section.values}
    for name, paths in state.items():
        if not paths or not all(map(_PATH.fullmatch, paths)):
            raise section.error(name, 'must name a signal below the top module, such as "u_mac.acc_q"')
    return state
