import subprocess
import sys
from pathlib import Path

import pytest
from site_harness import Browser, FileHost

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    subprocess.run([sys.executable, ROOT / "scripts/build_site.py", folder], check=True)
    return folder


@pytest.fixture
def host(built):
    with FileHost(built) as host:
        yield host


@pytest.fixture
def browser(tmp_path):
    with Browser(tmp_path / "profile") as browser:
        yield browser
    assert not browser.faults
