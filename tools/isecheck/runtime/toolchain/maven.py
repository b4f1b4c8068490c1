"""Fetches the jars that a pom.xml names, from the repository that Maven is set up for."""

import os
import re
import shutil
import ssl
from pathlib import Path

from isecheck.errors import SetupError
from isecheck.resources import tools_folder
from isecheck.runtime import cache, process
from isecheck.runtime.toolchain.provision import Tool, installing, require

__all__ = ["jars"]

_COPY = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies"
# Maven would not use a file that another machine got from a mirror with another name.
_OFFLINE = ("--offline", "-Daether.enhancedLocalRepository.trackingFilename=_any.repositories")
_BUNDLES = ("/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt")


def jars(pom: Path, what: str) -> list[Path]:
    """The pom's dependencies and theirs. `what` names them in messages."""
    folder = cache.build("jars", cache.digest(pom), lambda into: _fetch(pom, what, into), tools_folder())
    return sorted(folder.glob("*.jar"))


def _system_trust(java: Tool, project: Path) -> list[str]:
    """JVM options to trust what the system trusts, which a company's mirror needs. A JDK has its own list."""
    bundles = [ssl.get_default_verify_paths().cafile, *_BUNDLES]
    bundle = next((path for path in bundles if path and Path(path).is_file()), None)
    if bundle is None:
        return []
    shutil.copy(Path(__file__).with_name("TrustStore.java"), project)
    if process.run([java.path, "TrustStore.java", bundle, "trust"], cwd=project, check=False).status:
        return []
    return ["-Djavax.net.ssl.trustStore=trust", "-Djavax.net.ssl.trustStorePassword=changeit"]


def _fetch(pom: Path, what: str, into: Path) -> None:
    java = require("java")
    # Whole files stay here, so an interrupted download picks up where it stopped.
    downloads = tools_folder() / "downloads" / "maven"
    command: list[str | Path] = [java.sibling("mvn"), "--batch-mode", "--quiet", "--strict-checksums"]
    # Without this, Maven remembers for a day that a download failed.
    command += ["--update-snapshots", f"-Dmaven.repo.local={downloads}", _COPY, f"-DoutputDirectory={into}"]
    env = {**java.env, "JAVA_HOME": str(java.path.resolve().parents[1])}
    with cache.locked(downloads), cache.scratch() as project, installing(f"downloading {what}"):
        shutil.copy(pom, project)
        env["MAVEN_OPTS"] = " ".join([*_system_trust(java, project), os.environ.get("MAVEN_OPTS", "")])
        if (
            downloads.is_dir()
            and not process.run([*command, *_OFFLINE], cwd=project, env=env, check=False).status
        ):
            return
        finished = process.run(command, cwd=project, env=env, check=False)
        if finished.status:
            errors = re.findall(r"ERROR\S* +(.+)", finished.text.partition("-> [Help")[0])
            cause = errors[-1].strip()[-300:] if errors else finished.tail(1)
            raise SetupError(
                f"cannot download {what} with Maven ({cause}). Check the network and Maven's "
                "settings.xml, then run the command again."
            )
