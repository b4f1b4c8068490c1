"""Files from the network. They are kept, so that a copy of their folder installs the tools without one."""

import base64
import hashlib
import http.client
import tarfile
import urllib.error
import urllib.parse
import urllib.request
from collections.abc import Callable
from pathlib import Path
from typing import IO

from isecheck.errors import SetupError, ToolKilled
from isecheck.resources import tools_folder
from isecheck.runtime import cache, process

__all__ = ["NotOffered", "fetch", "kept", "unpack"]

_SILENT_SECONDS = 60
_MAX_BYTES = 2**30


class NotOffered(SetupError):
    """A source does not have what is asked of it, so another one may be tried."""


def kept(kind: str, what: object, download: Callable[[Path], None]) -> Path:
    """The folder that `download` has filled, now or on the machine that the downloads were copied from."""
    return cache.build(kind, cache.digest(what), download, tools_folder() / "downloads")


def _request(address: str) -> urllib.request.Request:
    parts = urllib.parse.urlsplit(address)
    if not parts.scheme:
        return urllib.request.Request(Path(address).absolute().as_uri())
    login, _, host = parts.netloc.rpartition("@")
    request = urllib.request.Request(parts._replace(netloc=host).geturl())
    if login:
        encoded = base64.b64encode(urllib.parse.unquote_to_bytes(login)).decode()
        request.add_unredirected_header("Authorization", f"Basic {encoded}")
    return request


def fetch(address: str, target: Path, source: str, sha256: str | None) -> None:
    """`address` is a URL or a path, and `source` names it in messages, which must not show a password."""
    digest, name = hashlib.sha256(), target.name
    try:
        with (
            urllib.request.urlopen(_request(address), timeout=_SILENT_SECONDS) as reply,
            target.open("wb") as file,
        ):
            while chunk := reply.read(2**16):
                if process.is_stopping():
                    raise ToolKilled("the run was stopped")
                if file.tell() > _MAX_BYTES:
                    raise SetupError(f"{name} from {source} is larger than 1 GiB")
                digest.update(chunk)
                file.write(chunk)
    except urllib.error.HTTPError as error:
        if error.code == http.HTTPStatus.NOT_FOUND:
            raise NotOffered(f"{source} has no {name}") from error
        raise SetupError(f"{source} refuses {name} ({error.code} {error.reason})") from error
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise SetupError(f"{source} cannot be reached ({getattr(error, 'reason', error)})") from error
    if sha256 not in (None, digest.hexdigest()):
        raise SetupError(f"{name} from {source} has the SHA-256 {digest.hexdigest()}, not {sha256}")


def unpack(archive: IO[bytes], into: Path) -> None:
    """A tar archive whose hash has been checked."""
    try:
        with tarfile.open(fileobj=archive) as opened:
            # Python has filters from 3.11.4 on.
            opened.extraction_filter = getattr(tarfile, "tar_filter", None)
            opened.extractall(into)
    except (tarfile.TarError, EOFError) as error:
        raise SetupError(f"a download is not an archive that can be unpacked ({error})") from error
