import tarfile
from pathlib import Path

import pytest


@pytest.fixture(scope="session", params=["7ab30c2"])
def release(request):
    return Path(__file__).with_name(request.param)


@pytest.fixture(scope="session")
def stored(release, tmp_path_factory):
    """The release's archives, unpacked."""
    folder = tmp_path_factory.mktemp("stored")
    for path in release.glob("*.tar.xz"):
        with tarfile.open(path) as archive:
            archive.extractall(folder, filter="data")
    return folder
