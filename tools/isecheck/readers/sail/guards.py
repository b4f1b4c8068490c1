"""Tells from a guard's text whether it can hold, given the extensions that are enabled."""

from collections.abc import Collection, Sequence

__all__ = ["may_hold", "needs_one_of"]

_ASKS = ("currentlyEnabled", "hartSupports")
# With one of these outside brackets, a guard is more than its & and | say.
_LOOSER = {"if", "let", "var", "match", "==>", "=", ":"}


def _outside_brackets(words: Sequence[str]) -> list[int]:
    found, depth = [], 0
    for at, word in enumerate(words):
        depth -= word in (")", "]", "}")
        found += [] if depth else [at]
        depth += word in ("(", "[", "{")
    return found


def may_hold(words: Sequence[str], enabled: Collection[str]) -> bool:
    """False only if the guard is sure to fail with just these members of the enum `extension`."""
    outer = _outside_brackets(words)
    if any(words[at] in _LOOSER for at in outer):
        return True
    for operator, combine in (("|", any), ("&", all)):
        if cuts := [at for at in outer if words[at] == operator]:
            terms = zip([-1, *cuts], [*cuts, len(words)], strict=True)
            return combine(may_hold(words[start + 1 : end], enabled) for start, end in terms)
    if len(outer) == 2 and words[0] == "(":
        return may_hold(words[1:-1], enabled)
    return words[2] in enabled if len(words) == 4 and words[0] in _ASKS else True


def needs_one_of(guard: Sequence[str], enabled: Collection[str]) -> bool:
    """Whether the guard may hold with these extensions, and cannot with none."""
    return may_hold(guard, enabled) and not may_hold(guard, ())
