import gzip
import shutil
import subprocess
import sys

import pytest
from site_build.assembly import pyodide_command
from site_build.downloads import ROOT, node_modules, wheels
from site_harness import Browser, FileHost

PYTEST_WHEELS = (
    "hypothesis==6.179.0",
    "icepool==2.1.3",
    "iniconfig==2.3.1",
    "packaging==26.4",
    "pluggy==1.7.0",
    "pygments==2.21.1",
    "pytest==9.2.0",
    "sortedcontainers==2.4.0",
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One process takes all of these, so that the site is built once."""
    for test in items:
        if test.path.is_relative_to(ROOT / "tests/site"):
            test.add_marker(pytest.mark.xdist_group("site"))


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    subprocess.run([sys.executable, ROOT / "scripts/build_site.py", folder], check=True)
    return folder


@pytest.fixture(scope="session")
def pyodide_tests(built, tmp_path_factory):
    """The process that runs `run_tests.py`, and the file that it reports to."""
    python = shutil.copytree(built / "python", tmp_path_factory.mktemp("pyodide"), dirs_exist_ok=True)
    (python / "python_stdlib.zip").write_bytes(gzip.decompress((python / "stdlib.bin").read_bytes()))
    mounts = {"/site": built, "/tools": wheels(PYTEST_WHEELS), "/pyodide": node_modules() / "pyodide", "/project": ROOT}
    command = pyodide_command(python, mounts, "/project/tests/site/run_tests.py")
    report = python / "report.txt"
    with report.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output) as process:
        yield process, report
        process.kill()


@pytest.fixture(scope="session", autouse=True)
def _start_pyodide_tests_first(request):
    """They take as long as the browser's tests, and so run beside them."""
    if any("pyodide_tests" in test.fixturenames for test in request.session.items):
        request.getfixturevalue("pyodide_tests")


@pytest.fixture
def host(built):
    with FileHost(built) as host:
        yield host


@pytest.fixture
def browser(tmp_path):
    with Browser(tmp_path / "profile") as browser:
        yield browser
    assert not browser.faults
