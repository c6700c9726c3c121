"""The engine's and the forecast's own tests, on the Python that the site ships."""

import gzip
import shutil

from site_build.assembly import run_under_pyodide
from site_build.downloads import ROOT, node_modules, wheels

TEST_WHEELS = (
    "hypothesis==6.179.0",
    "icepool==2.1.3",
    "iniconfig==2.3.1",
    "packaging==26.4",
    "pluggy==1.7.0",
    "pygments==2.21.1",
    "pytest==9.2.0",
    "sortedcontainers==2.4.0",
)
TESTS = ("tests/rules", "tests/fight", "tests/forecast")
# The site has no command line.
LEFT_OUT = ("--ignore=tests/forecast/test_commands.py",)


def test_the_engine_and_the_forecast_pass_their_tests_under_pyodide(built, tmp_path):
    python = shutil.copytree(built / "python", tmp_path / "python")
    (python / "python_stdlib.zip").write_bytes(gzip.decompress((python / "stdlib.bin").read_bytes()))
    mounts = {"/site": built, "/tools": wheels(TEST_WHEELS), "/pyodide": node_modules() / "pyodide", "/project": ROOT}
    run_under_pyodide(python, mounts, "/project/tests/site/under_pyodide.py", *TESTS, *LEFT_OUT)
