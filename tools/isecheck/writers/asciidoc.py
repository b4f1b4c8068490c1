"""Users' text in AsciiDoc, where it must stay text."""

import re

__all__ = ["listing", "prose", "text"]

# All ASCII punctuation, except where it cannot start any markup.
_MARKUP = re.compile(r"(?<![A-Za-z0-9)])[-./]|[-.](?=[-.])|\((?=\(|C\)|R\)|TM\))|[!-'*+:-@\[-`{-~]")
# A line that starts so would be an item of a numbered list.
_NUMBERED = re.compile(r"^(\w+)([.)])(?= )")
# The preprocessor obeys these even within a listing.
_DIRECTIVE = re.compile(r"^(?=\\?(?:include|ifn?def|ifeval|endif)::)", re.MULTILINE)


def text(plain: str) -> str:
    """One line, in which character references stand for all that could be markup."""
    escaped = _MARKUP.sub(lambda found: f"&#{ord(found[0])};", " ".join(plain.split()))
    return _NUMBERED.sub(lambda found: f"{found[1]}&#{ord(found[2])};", escaped)


def prose(plain: str) -> str:
    """Like `text`, but what stands between backticks is code."""
    coded = re.sub("&#96;(.+?)&#96;", r"``\1``", text(plain))
    return re.sub(r"``&#46;(?= |$)", "``.", coded)


def listing(source: str) -> str:
    fence = "-" * max([3, *map(len, re.findall("-+", source))]) + "-"
    escaped = _DIRECTIVE.sub(r"\\", source.rstrip())
    return f"[source,sail,subs=specialchars]\n{fence}\n{escaped}\n{fence}"
