"""GHDL's analysed form of a design, as `--file-to-xml` gives it."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from isecheck.errors import InputError
from isecheck.resources import shown

__all__ = ["Element", "Location", "Tree", "kind"]

# The name that GHDL was given for a file, a line and a column.
Location = tuple[str, int, int]

# What a node was made from, and what describes it: neither is run.
_NOT_RUN = ("process_origin", "literal_origin", "type", "parent", "base_name", "sensitivity_list")


def kind(node: Element | None) -> str:
    return "" if node is None else node.get("kind", "")


class Tree:
    def __init__(self, xml: bytes, files: dict[str, Path]) -> None:
        """`files` has the user's file for each name that GHDL was given."""
        root = ElementTree.fromstring(xml)
        self._files = files
        self._nodes = {node.attrib["id"]: node for node in root.iter() if "id" in node.attrib}
        self._lists = {
            (prefix, field.attrib[f"{prefix}-id"]): field
            for prefix in ("list", "flist")
            for field in root.iterfind(f".//*[@{prefix}-id]")
        }
        self._own = [node for node in self._nodes.values() if node.get("file") in files]

    def resolved(self, node: Element) -> Element:
        return self._nodes.get(node.get("ref", ""), node)

    def child(self, node: Element | None, *tags: str) -> Element | None:
        """The node that these fields lead to, one after the other."""
        for tag in tags:
            found = None if node is None else node.find(tag)
            node = None if found is None else self.resolved(found)
        return node

    def items(self, node: Element, tag: str) -> list[Element]:
        """A list that two nodes share is written only once."""
        field = node.find(tag)
        if field is None:
            return []
        shared = (
            self._lists[key]
            for prefix in ("list", "flist")
            if (key := (prefix, field.get(f"{prefix}-ref", ""))) in self._lists
        )
        return [self.resolved(item) for item in next(shared, field)]

    def inner(self, node: Element) -> Iterator[Element]:
        """The nodes right inside. A concurrent statement's process only refers to its target."""
        for field in node:
            if field.tag not in _NOT_RUN and ("ref" not in field.attrib or field.tag == "target"):
                yield self.resolved(field)

    def walk(self, node: Element) -> Iterator[Element]:
        waiting = [node]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(list(self.inner(node)))

    def is_own(self, node: Element | None) -> bool:
        return node is not None and node.get("file") in self._files

    def location(self, node: Element) -> Location:
        return node.get("file", ""), int(node.get("line", 0)), int(node.get("col", 0))

    def refusal(self, at: Element | Location, cause: str) -> InputError:
        name, line, _ = at if isinstance(at, tuple) else self.location(at)
        return InputError(f"{shown(self._files[name])}:{line}: {cause}" if name in self._files else cause)

    def of_kind(self, wanted: str) -> list[Element]:
        return [node for node in self._own if kind(node) == wanted]

    def entities(self) -> dict[str, Element]:
        """By their names in lower case."""
        found: dict[str, Element] = {}
        for entity in self.of_kind("entity_declaration"):
            found[entity.attrib["identifier"]] = entity
        return found

    def architectures(self, entity: str) -> list[Element]:
        bodies = self.of_kind("architecture_body")
        return [body for body in bodies if self.name(self.child(body, "entity_name")) == entity]

    def name(self, node: Element | None) -> str:
        return "" if node is None else node.get("identifier", "")

    def instantiated(self, entity: str) -> set[str]:
        """The entities that it names, in an instance or in a binding, under whatever generics."""
        nodes = [node for body in self.architectures(entity) for node in self.walk(body)]
        names = {self.name(self.child(node, "entity_name")) for node in nodes if "aspect" in kind(node)}
        return names | {self.name(self.child(node, "instantiated_unit")) for node in nodes}

    def reached(self, roots: Sequence[Element]) -> list[Element]:
        """These, with the user's subprograms and constants that they use, directly or not."""
        found = list(roots)
        for root in found:
            for node in self.walk(root):
                named = self.child(node, "named_entity")
                used = [self.child(node, "implementation", "subprogram_body")]
                if kind(named) == "constant_declaration":
                    used += [named, self.child(named, "deferred_declaration")]
                found += [one for one in used if one is not None and self.is_own(one) and one not in found]
        return found

    def design(self, tops: Sequence[str]) -> list[Element]:
        """All the code that these entities may run."""
        entities, names = self.entities(), list(tops)
        for name in names:
            names += sorted((self.instantiated(name) & entities.keys()).difference(names))
        return self.reached([unit for name in names for unit in (entities[name], *self.architectures(name))])

    def type_names(self, node: Element) -> list[str]:
        """The name of its subtype, and of each that this derives from."""
        names, subtype = [], self.child(node, "type")
        while subtype is not None:
            names.append(self.name(self.child(subtype, "type_declarator")))
            subtype = self.child(subtype, "parent_type")
        return names
