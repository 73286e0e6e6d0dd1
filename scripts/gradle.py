"""Run the project's Gradle on JDK 25, fetching them if need be."""

import hashlib
import os
import re
import subprocess
import sys
from pathlib import Path

from tickproof.errors import TickproofError
from tickproof.home import tools
from tickproof.labs import conda
from tickproof.labs.toolchain import Jdk, find_java

ROOT = Path(__file__).resolve().parent.parent


def wanted_version() -> str:
    """Return the Gradle version that the wrapper names."""
    properties = (ROOT / "gradle/wrapper/gradle-wrapper.properties").read_text(encoding="utf-8")
    return str(re.findall(r"gradle-([\d.]+)-bin", properties)[0])


def find_gradle(version: str) -> Path:
    """Return the launcher of that version, which is fetched from conda-forge on first use."""
    fix = "Let this machine reach conda-forge, or install Tickproof from a wheel."
    prefix = conda.provision("gradle", version, fix=fix, alone=True)
    home = next(prefix.rglob(f"lib/gradle-launcher-{version}.jar")).parent.parent
    return home / "bin" / ("gradle.bat" if os.name == "nt" else "gradle")


def trust_options(jdk: Jdk) -> list[str]:
    """Make a JDK that we fetched trust `SSL_CERT_FILE`, as the machine's own tools do."""
    bundle = Path(os.environ.get("SSL_CERT_FILE", ""))
    if not bundle.is_file() or not jdk.home.is_relative_to(tools()):
        return []
    store = tools() / f"trust-{hashlib.sha256(bundle.read_bytes()).hexdigest()[:16]}.jks"
    if not store.exists():
        converter = ROOT / "scripts" / "TrustStore.java"
        subprocess.run([jdk.java, converter, bundle, store], check=True, timeout=120)
    return [f"-Djavax.net.ssl.trustStore={store}"]


def main(args: list[str]) -> int:
    """Run Gradle in the checkout and return its exit code."""
    try:
        jdk = find_java()
        launcher = find_gradle(wanted_version())
    except TickproofError as error:
        print(error, file=sys.stderr)
        return error.exit_code
    environment = {
        "GRADLE_USER_HOME": str(tools() / "gradle-home"),
        **os.environ,
        "JAVA_HOME": str(jdk.home),
    }
    command = [str(launcher), *trust_options(jdk), *args]
    return subprocess.run(command, cwd=ROOT, env=environment, check=False).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
