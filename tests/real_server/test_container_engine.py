"""`--engine container` through testcontainers, against a stand-in for Docker's API."""

import os
import socket
import sys

import pytest

from tests.real_server.fake_docker import fake_docker
from tickproof.errors import Blocked
from tickproof.labs import LabOptions, start_lab
from tickproof.labs.container import ContainerEngine
from tickproof.labs.engine import Launch

OPTIONS = LabOptions("container", accept_eula=True)


@pytest.fixture
def use_docker_at(monkeypatch):
    from testcontainers.core.config import testcontainers_config

    monkeypatch.setattr(testcontainers_config, "tc_properties", {})
    for variable in ("DOCKER_TLS_VERIFY", "DOCKER_CERT_PATH", "DOCKER_AUTH_CONFIG"):
        monkeypatch.delenv(variable, raising=False)
    return lambda port: monkeypatch.setenv("DOCKER_HOST", f"tcp://127.0.0.1:{port}")


@pytest.mark.skipif(os.name == "nt", reason="the stand-in runs the container's shell on the host")
def test_a_container_is_published_on_loopback_and_lives_until_down(site, use_docker_at):
    with fake_docker() as docker:
        use_docker_at(docker.server_port)
        lab = start_lab("boxed", OPTIONS)
        [container] = docker.created  # and so no reaper beside it
        assert container.config["Image"] == "stand-in:java25"
        assert "stand-in:java25 is stand-in@sha256:0123" in lab.logs()
        assert container.listened_on == [True, True]
        assert container.config["HostConfig"]["PortBindings"] == {
            f"{port}/tcp": [{"HostIp": "127.0.0.1", "HostPort": str(port)}]
            for port in lab.describe()["ports"].values()
        }
        orphan = Launch(lab.instance, lab.dir, lab.dir, OPTIONS, None, print)
        assert ContainerEngine().find(orphan) == {"container": "c1"}

        lab.restart()
        assert list(docker.containers) == ["c2"]
        assert lab.running
        assert lab.logs().count("Done") == 2
        lab.down()
        assert docker.containers == {}


def test_an_absent_docker_is_explained_before_any_download(site, use_docker_at, cli):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        use_docker_at(deaf.getsockname()[1])
        with pytest.raises(Blocked, match=r"Docker is absent(.|\n)*--engine fabric"):
            start_lab("boxed", OPTIONS)
        checks = cli("doctor", "--docker", exit_code=1)["checks"]
    assert [check["check"] for check in checks if check["status"] == "fail"] == ["docker"]
    assert site.requests == []


def test_a_missing_extra_is_named(own_home, monkeypatch):
    monkeypatch.setitem(sys.modules, "testcontainers.core.docker_client", None)
    with pytest.raises(Blocked, match="`container` extra"):
        start_lab("boxed", OPTIONS)


def test_a_real_container_answers(request, lab_options):
    if lab_options.engine != "container":
        pytest.skip("needs Docker and the real game: pass --engine container --accept-eula")
    with request.getfixturevalue("shared_lab").client() as client:
        assert client.call("state").receipt.engine == "fabric"
