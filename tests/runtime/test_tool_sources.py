"""Where tools come from on a machine without apt: a named mirror, their makers, or a prepared folder."""

import functools
import hashlib
import http.server
import io
import lzma
import os
import shutil
import socket
import subprocess
import sys
import tarfile
import threading
from pathlib import Path

import pysequoia
import pytest
from units import write_ise, xoodyak_unit

from isecheck.errors import SetupError
from isecheck.runtime import toolchain

INDEX = "dists/forky/main/binary-amd64/Packages.xz"
LOADER = "usr/lib/x86_64-linux-gnu/ld-linux-x86-64.so.2"


def sha256(content):
    return hashlib.sha256(content).hexdigest()


def tar(scripts, compression):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode=f"w:{compression}") as archive:
        for name, text in scripts.items():
            entry, content = tarfile.TarInfo(name), f"#!/bin/sh\n{text}\n".encode()
            entry.size, entry.mode = len(content), 0o755
            archive.addfile(entry, io.BytesIO(content))
    return packed.getvalue()


def deb(scripts):
    members = {"debian-binary": b"2.0\n", "control.tar.xz": b"odd", "data.tar.xz": tar(scripts, "xz")}
    return b"!<arch>\n" + b"".join(
        f"{name:48}{len(content):<10}`\n".encode() + content + b"\n" * (len(content) % 2)
        for name, content in members.items()
    )


class Handler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        self.server.logins.append(self.headers["Authorization"])


class Site:
    """A server on this machine with a Debian mirror and a release of Sail. Both wrap the real Sail."""

    def __init__(self, folder):
        self.folder, self.key = folder, pysequoia.Tsk.generate("mirror")
        self.sail = f'exec {toolchain.require("sail").path} "$@"'
        self.server = http.server.HTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=folder))
        self.server.logins = []
        self.address = f"http://127.0.0.1:{self.server.server_port}"
        self.release = tar({"sail/bin/sail": self.sail, "sail/share/sail/lib/flow.sail": ""}, "gz")
        self.put("sail-Linux-x86_64.tar.gz", self.release)
        self.put("key.asc", str(self.key.extract_certificate()).encode())

    def put(self, name, content):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(content)

    def publish(self, sail=None, without="", key=None, suite="forky"):
        contents = {
            "sail-ocaml": {"usr/bin/sail": sail or self.sail},
            "libc6": {LOADER: 'shift 2; exec "$@"'},
        }
        paragraphs = []
        for name in (name for name in toolchain.CATALOGUE["sail"].packages if name != without):
            self.put(f"pool/{name}.deb", package := deb(contents.get(name, {})))
            paragraphs.append(f"Package: {name}\nFilename: pool/{name}.deb\nSHA256: {sha256(package)}\n")
        self.put(INDEX, index := lzma.compress("\n".join(paragraphs).encode()))
        text = f"Codename: {suite}\nSHA256:\n {sha256(index)} {len(index)} {INDEX.split('/', 2)[2]}\n"
        signed = pysequoia.sign((key or self.key).signer(), text.encode(), mode=pysequoia.SignatureMode.CLEAR)
        self.put("dists/forky/InRelease", signed)


@pytest.fixture
def without_apt(tmp_path, monkeypatch):
    """The real tools keep their places, and the PATH loses apt and dpkg."""
    (folder := tmp_path / "bin").mkdir()
    programs = {one.name: one for place in os.defpath.split(os.pathsep) for one in Path(place).glob("*")}
    for name, program in programs.items():
        if not name.startswith(("apt", "dpkg")):
            (folder / name).symlink_to(program)
    for name in ("sail", "z3", "cc", "yosys"):
        toolchain.require(name)
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.delenv("ISECHECK_DEBIAN_MIRROR", raising=False)


@pytest.fixture
def site(tmp_path, monkeypatch, without_apt):
    made = Site(tmp_path / "site")
    settings = {
        "ISECHECK_TOOLS": tmp_path / "tools",
        "ISECHECK_DEBIAN_MIRROR": made.address,
        "ISECHECK_DEBIAN_KEYRING": made.folder / "key.asc",
        "ISECHECK_SAIL_RELEASE": f"{made.address}/sail-Linux-x86_64.tar.gz#sha256={sha256(made.release)}",
        **{"ISECHECK_SAIL": "", "ISECHECK_USE_PATH": 0, "no_proxy": "127.0.0.1"},
    }
    for name, value in settings.items():
        monkeypatch.setenv(name, str(value))
    threading.Thread(target=made.server.serve_forever, args=(0.01,), daemon=True).start()
    yield made
    made.server.shutdown()
    made.server.server_close()


def source_of_sail():
    return "Debian" if (toolchain.require("sail").prefix / "root").is_dir() else "makers"


def test_a_named_mirror_needs_no_apt_and_may_have_a_password(site, monkeypatch):
    site.publish()
    monkeypatch.setenv("ISECHECK_DEBIAN_MIRROR", site.address.replace("//", "//me:p%40ss@") + "/")
    assert source_of_sail() == "Debian"
    assert set(site.server.logins) == {"Basic bWU6cEBzcw=="}


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        (lambda site: site.publish(key=pysequoia.Tsk.generate("other")), "no good signature"),
        (lambda site: site.put("dists/forky/InRelease", b"Codename: forky\n"), "no good signature"),
        (lambda site: site.publish(suite="sid"), "another suite"),
        (lambda site: site.put(INDEX, lzma.compress(b"")), "Packages.xz from the Debian mirror has the SHA"),
        (
            lambda site: site.put("pool/libc6.deb", deb({"a": ""})),
            "libc6.deb from the Debian mirror has the SHA",
        ),
    ],
)
def test_a_mirror_that_is_not_as_signed_installs_nothing(site, damage, complaint):
    site.publish()
    damage(site)
    with pytest.raises(SetupError, match=complaint):
        toolchain.require("sail")
    assert toolchain.installed("sail") is None


def test_by_default_only_debians_keys_count(site, monkeypatch):
    site.publish()
    monkeypatch.delenv("ISECHECK_DEBIAN_KEYRING")
    with pytest.raises(SetupError, match=r"no good signature by a key in \S+debian-archive\.asc"):
        toolchain.require("sail")


@pytest.mark.parametrize("lack", ["a mirror", "the suite", "the package", "an accepted version"])
def test_sail_comes_from_its_makers_where_debian_lacks(site, monkeypatch, lack):
    if lack == "a mirror":
        monkeypatch.delenv("ISECHECK_DEBIAN_MIRROR")
    elif lack != "the suite":
        site.publish("echo Sail 0.99", without="libsail-ocaml-dev" if lack == "the package" else "")
    assert source_of_sail() == "makers"
    assert (toolchain.require("sail").prefix / "share/sail/lib/flow.sail").is_file()


def test_a_release_with_another_hash_is_refused(site, monkeypatch):
    monkeypatch.setenv("ISECHECK_SAIL_RELEASE", f"{site.address}/sail-Linux-x86_64.tar.gz")
    with pytest.raises(SetupError, match=f"has the SHA-256 {sha256(site.release)}, not "):
        toolchain.require("sail")


@pytest.mark.parametrize("source", ["Debian", "makers"])
def test_copied_downloads_install_sail_with_no_network(site, tmp_path, monkeypatch, source):
    if source == "Debian":
        site.publish()
    assert source_of_sail() == source
    shutil.copytree(tmp_path / "tools/downloads", tmp_path / "offline/downloads")
    site.server.logins.clear()
    monkeypatch.setenv("ISECHECK_TOOLS", str(tmp_path / "offline"))
    monkeypatch.delenv("ISECHECK_DEBIAN_MIRROR")
    assert (source_of_sail(), site.server.logins) == (source, [])


def test_copied_downloads_install_from_conda_forge_with_no_network(tmp_path):
    def require_dtc(tools, **settings):
        code = "from isecheck.runtime import toolchain; toolchain.require('dtc')"
        env = {**os.environ, "ISECHECK_TOOLS": str(tools), "ISECHECK_USE_PATH": "0", "ISECHECK_DTC": ""}
        return subprocess.run(
            [sys.executable, "-c", code], env=env | settings, capture_output=True
        ).returncode

    assert require_dtc(tmp_path / "online") == 0
    shutil.copytree(tmp_path / "online/downloads", tmp_path / "offline/downloads", symlinks=True)
    shutil.rmtree(tmp_path / "online")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        nowhere = f"http://127.0.0.1:{closed.getsockname()[1]}"
        cut_off = dict.fromkeys(["https_proxy", "http_proxy", "HTTPS_PROXY", "HTTP_PROXY"], nowhere)
        cut_off |= {"no_proxy": "", "NO_PROXY": "", "ISECHECK_CONDA_CHANNEL": nowhere}
        assert require_dtc(tmp_path / "offline", **cut_off) == 0


def test_with_no_mirror_bitwuzlas_wheel_proves_and_refutes(isecheck, tmp_path, without_apt):
    env = {toolchain.CATALOGUE[n].variable: toolchain.require(n).path for n in ("sail", "z3", "cc", "yosys")}
    env |= {"ISECHECK_TOOLS": tmp_path / "tools", "ISECHECK_BITWUZLA": "", "ISECHECK_USE_PATH": 0}
    right = isecheck("prove", "xoodyak", "-j1", "--no-cache", "--json", env=env)
    assert (right.status, right.document["tools"]["bitwuzla"]) == (0, "0.10.0")
    wrong = write_ise(tmp_path / "wrong", xoodyak_unit("assign rd_o = right ^ 32'(rs1_i == 32'hfeedf00d);"))
    refuted = isecheck("prove", wrong, "-j1", "--json", env=env).check("xoodyak.xorrol")
    assert (refuted["status"], refuted["counterexample"]["rs1"]) == ("fail", "0xfeedf00d")

    doctor = isecheck("doctor", "--json", env=env | {"ISECHECK_RISCV_GCC": ""})
    (gcc,) = (tool for tool in doctor.document["tools"] if tool["name"] == "riscv-gcc")
    assert (doctor.status, gcc["state"]) == (0, "missing")
    assert "ISECHECK_DEBIAN_MIRROR" in gcc["note"]
