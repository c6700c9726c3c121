"""What the build writes, and how a browser moves from one release to the next."""

import gzip
import json
import shutil
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from site_build.assembly import write_release
from site_build.downloads import HEAVY_WHEELS, ROOT, TABLE_WHEELS
from site_harness import FileHost, enter, request, say, shows, wait_until_kept_for_offline

FETCH_RELEASE = """async () => {
    const { fetchRelease, waitingUpdate } = await import("./site/page/releases.js");
    await fetchRelease().catch(() => {});
    return Boolean(await waitingUpdate());
}"""


@pytest.fixture
def published(built, tmp_path):
    return shutil.copytree(built, tmp_path / "published")


def publish(folder, title):
    page = folder / "index.html"
    page.write_text(page.read_text("utf-8").replace("<title>", f"<title>{title} "), "utf-8")
    write_release(folder)


def test_an_update_comes_whole_and_never_in_mid_fight(browser, published):
    with FileHost(published) as host:
        page = browser.open(host.url)
        say(page, "add 50 skeletons", "50 skeletons")
        wait_until_kept_for_offline(page)

        publish(published, "Second")
        licences = (published / "licences.txt").read_bytes()
        (published / "licences.txt").write_text("The upload stopped here.")
        assert not page.evaluate(FETCH_RELEASE)
        (published / "licences.txt").write_bytes(licences)
        assert page.evaluate(FETCH_RELEASE)

    page.close()
    page = browser.open(host.url)
    say(page, "remove 7", "43")
    shows(page, "#site-update", "Update")
    assert "Second" not in page.title()

    enter(page, "remove all")
    page.wait_for_function("() => localStorage[`hordekeeper:${location.pathname}:under-way`] === 'false'")
    page.reload()
    page.wait_for_function("() => document.title.includes('Second')")
    assert len(json.loads(request(page, "api/fight")["text"])["log"]) == 3


def test_at_most_10_mb_come_before_the_first_fight(built):
    later = ("heavy.bin", "licences.txt")
    files = [path for path in built.rglob("*") if path.is_file() and path.name not in later]
    assert sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) <= 10_000_000


def test_each_wheel_is_a_version_that_the_project_allows_and_has_its_licence(built):
    dependencies = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    allowed = {requirement.name.lower(): requirement.specifier for requirement in map(Requirement, dependencies)}
    licences = (built / "licences.txt").read_text("utf-8").lower()
    for wheel in (*TABLE_WHEELS, *HEAVY_WHEELS):
        name, version = wheel.split("==")
        assert f"{name}-{version}" in licences
        assert name not in allowed or version in allowed[name]


def test_the_build_leaves_a_folder_of_other_files_alone(tmp_path):
    (tmp_path / "index.html").write_text("My blog")
    build = subprocess.run([sys.executable, ROOT / "scripts/build_site.py", tmp_path], capture_output=True, text=True)
    assert "holds other files" in build.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["My blog"]
