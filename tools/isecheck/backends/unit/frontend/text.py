"""The preprocessed text of a syntax tree, with some of its nodes replaced."""

from dataclasses import dataclass

from pyslang import parsing, syntax

from isecheck.backends.unit.frontend.parsing import Node, Parsed, Place, nodes

__all__ = ["Edits", "Piece", "Text", "stripped", "text_of"]

_Syntax = syntax.SyntaxKind
# New text, or a token or a node of the old.
Piece = str | Node
Edits = dict[Node, list[Piece]]
# No part of a circuit, and Yosys stops at some.
_FOR_VERIFICATION = (
    *(_Syntax.BindDirective, _Syntax.PropertyDeclaration, _Syntax.SequenceDeclaration),
    *(_Syntax.CheckerDeclaration, _Syntax.ClockingDeclaration, _Syntax.DefaultClockingReference),
    *(_Syntax.DefaultDisableDeclaration, _Syntax.DPIExport),
)
_BLACK_BOX = {"blackbox", "black_box", "syn_black_box"}


@dataclass(frozen=True)
class Text:
    lines: list[str]
    # Where each line comes from.
    places: list[Place]

    def __str__(self) -> str:
        return "\n".join(self.lines) + "\n"


def stripped(parsed: Parsed, dead: set[Node]) -> Edits:
    """Takes out the dead code and the attributes."""
    edits: Edits = {}
    for node in (*dead, *nodes(parsed.tree.root, *_FOR_VERIFICATION)):
        edits[node] = [] if node.kind == _Syntax.EqualsValueClause else [";"]
    # An attribute can change how Yosys reads: rom_style makes a memory, whose addresses wrap around.
    for attribute in nodes(parsed.tree.root, _Syntax.AttributeInstance):
        names = {spec.name.valueText for spec in nodes(attribute, _Syntax.AttributeSpec)}
        edits[attribute] = ["(* blackbox *)"] if names & _BLACK_BOX else []
    return edits


def text_of(parsed: Parsed, edits: Edits) -> Text:
    root = parsed.tree.root
    lines: list[list[str]] = [[]]
    places = [parsed.place(root.sourceRange.start)]
    waiting: list[Piece] = [root]
    while waiting:
        piece = waiting.pop()
        if isinstance(piece, syntax.SyntaxNode):
            waiting += reversed(edits[piece] if piece in edits else list(piece))
        elif isinstance(piece, str):
            lines[-1].append(piece)
        elif piece and piece.rawText:
            if (place := parsed.place(piece.location)) != places[-1]:
                lines.append([])
                places.append(place)
            # An old file may name a wire `bit`.
            escaped = parsed.verilog_2005 and piece.kind == parsing.TokenKind.Identifier
            # Only a string can hold the end of a line, which it escapes.
            lines[-1].append(f"\\{piece.valueText} " if escaped else piece.rawText.replace("\\\n", ""))
    return Text([" ".join(line) for line in lines], places)
