import subprocess

import pytest

from tickproof.errors import BadInput, Blocked
from tickproof.labs import conda, toolchain
from tickproof.labs.toolchain import Jdk, find_java


def lay_out_jdk(home, version, programs=("java", "javac")):
    (home / "bin").mkdir(parents=True)
    (home / "release").write_text(f'IMPLEMENTOR="Test"\nJAVA_VERSION="{version}"\n')
    for name in programs:
        getattr(Jdk(home, 0), name).touch(mode=0o755)
    return home


@pytest.fixture
def bare_machine(tmp_path, monkeypatch):
    """Hides every installed Java, and records what would be fetched from conda-forge."""
    monkeypatch.setenv("TICKPROOF_TOOLS", str(tmp_path / "tools"))
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("JAVA_HOME", raising=False)
    monkeypatch.setattr(toolchain, "_SYSTEM_FOLDERS", ())
    installs = []

    async def install(package, version, prefix, alone):
        installs.append((package, version))
        lay_out_jdk(prefix / "lib" / "jvm", "25.0.2")

    monkeypatch.setattr(conda, "_install", install)
    return installs


def test_the_jdk_that_is_found_really_compiles_java_25():
    reply = subprocess.run([find_java().javac, "-version"], capture_output=True, check=True)
    assert reply.stdout.startswith(b"javac 25")


def test_a_launcher_without_a_release_file_is_asked():
    jdk = find_java()
    assert toolchain._ask(str(jdk.java)) == Jdk(jdk.home.resolve(), 25)


def test_an_installed_jdk_is_used(bare_machine, tmp_path, monkeypatch):
    monkeypatch.setenv("JAVA_HOME", str(lay_out_jdk(tmp_path / "jdk é", "25.0.1")))
    assert find_java() == Jdk(tmp_path / "jdk é", 25)
    assert bare_machine == []


@pytest.mark.parametrize(("version", "programs"), [("17.0.9", ("java", "javac")), ("25", ["java"])])
def test_an_unfit_java_is_passed_over_and_a_jdk_fetched_once(
    bare_machine, tmp_path, monkeypatch, capsys, version, programs
):
    monkeypatch.setenv("JAVA_HOME", str(lay_out_jdk(tmp_path / "unfit", version, programs)))
    assert find_java().home.is_relative_to(tmp_path / "tools")
    assert find_java().version == 25
    assert bare_machine == [("openjdk", "25")]
    assert "Fetching openjdk 25" in capsys.readouterr().err


def test_a_broken_off_install_is_explained_and_done_again(bare_machine, monkeypatch):
    async def break_off(package, version, prefix, alone):
        lay_out_jdk(prefix / "lib" / "jvm", "25")
        raise ConnectionError("no route")

    with monkeypatch.context() as patch:
        patch.setattr(conda, "_install", break_off)
        with pytest.raises(Blocked, match=r"no route\n.*JAVA_HOME"):
            find_java()
    find_java()
    assert bare_machine == [("openjdk", "25")]


@pytest.mark.parametrize(("version", "named"), [("17.0.15", "Java 17,"), ("1.8.0_402", "Java 8,")])
def test_a_named_java_that_is_too_old_is_refused(tmp_path, version, named):
    home = lay_out_jdk(tmp_path, version)
    for name in (home, Jdk(home, 0).java):
        with pytest.raises(BadInput, match=f"{named} but the server needs Java 25"):
            find_java(name)


def test_a_name_that_is_no_java_is_refused(tmp_path):
    with pytest.raises(BadInput, match="neither a Java program nor its home"):
        find_java(tmp_path / "nothing")
