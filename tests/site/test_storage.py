"""Nothing that was answered is lost, and what cannot be stored is said."""

import json

from harness import eventually
from site_harness import download, request, say, shows, wait_until_kept_for_offline

from hordekeeper import Table

PLAY_ON_AND_ON = """async () => {
    const { request } = await import("./static/transport.js");
    for (let step = 1; step <= 2000; step++) {
        const { ok } = await request("api/commands", { body: JSON.stringify({ command: "remove 1" }) });
        if (ok) await answered(step);
    }
}"""
# From its second write to the store itself, the worker is as good as dead: the commit is left half done.
DIE_IN_THE_NEXT_COMMIT = """() => {
    const handle = FileSystemSyncAccessHandle.prototype;
    const write = handle.write;
    let journal, storeWrites = 0;
    handle.write = function (bytes, where) {
        journal ??= this;
        if (this !== journal && ++storeWrites === 2) {
            handle.truncate = BroadcastChannel.prototype.postMessage = () => {};
            close();
        }
        return storeWrites < 2 ? write.call(this, bytes, where) : bytes.length;
    };
}"""
DAMAGE_THE_STORE = """async () => {
    const { STORE_FILE, STORE_FOLDER } = await import("./site/shared.js");
    const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle(STORE_FOLDER, { create: true });
    const file = await (await folder.getFileHandle(STORE_FILE, { create: true })).createWritable();
    await file.write("Not a database. ".repeat(100));
    await file.close();
}"""


def count(page):
    return json.loads(request(page, "api/fight")["text"])["combatants"][0]["count"]


def test_a_browser_killed_in_mid_play_loses_nothing_that_it_answered(browser, host):
    page, answered = browser.open(host.url), []
    say(page, "add 5000 skeletons", "skeletons")
    page.expose_function("answered", lambda step: answered.append(step))
    page.evaluate(f"() => void ({PLAY_ON_AND_ON})()")
    eventually(lambda: page.wait_for_timeout(10) or len(answered) >= 20)
    browser.kill()
    browser.launch()
    removed = 5000 - count(browser.open(host.url))
    assert removed in (answered[-1], answered[-1] + 1, answered[-1] + 2)  # the last may have been on their way


def test_a_worker_that_dies_in_a_commit_restarts_and_the_command_applies_once(browser, host):
    page = browser.open(host.url)
    say(page, "add 50 skeletons", "50 skeletons")
    (first,) = [worker for worker in page.workers if worker.url.endswith("table.js")]
    first.evaluate(DIE_IN_THE_NEXT_COMMIT)
    say(page, "remove 7", "43")
    assert first not in page.workers
    assert count(page) == 43


def test_tabs_share_one_fight_and_any_can_be_closed(browser, host):
    first = browser.open(host.url)
    say(first, "add 50 skeletons", "50 skeletons")
    second, third = browser.open(host.url), browser.open(host.url)
    say(second, "remove 3", "47")
    shows(first, "#result", "47")
    first.close()
    say(third, "remove 4", "43")
    shows(second, "#result", "43")


def test_on_a_tablet_a_hidden_tab_hands_the_table_over_before_it_sleeps(browser, host):
    browser.context.add_init_script("window.matchMedia = (query) => ({ matches: query.includes('coarse') });")
    first = browser.open(host.url)
    say(first, "add 50 skeletons", "50 skeletons")
    first.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
    second = browser.open(host.url)
    eventually(lambda: second.wait_for_timeout(10) or second.workers)
    say(second, "remove 3", "47")


def test_a_full_quota_is_said_and_loses_nothing(browser, host):
    page = browser.open(host.url)
    tools = browser.context.new_cdp_session(page)
    origin = page.evaluate("origin")
    say(page, "add 5000 skeletons", "skeletons")
    wait_until_kept_for_offline(page)
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    page.reload()  # an open file has room set aside for it
    refusal = request(page, "api/commands", '{"command": "remove 1"}')
    assert "this browser has no more room" in refusal["error"]
    assert count(page) == 5000
    assert download(page, "backup").stat().st_size

    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    say(page, "remove 1", "4,999")


def test_a_window_that_cannot_store_says_so_and_still_plays(browser, host):
    def refuse_storage(route):
        refusal = "navigator.storage.getDirectory = () => Promise.reject(new DOMException('', 'SecurityError'));"
        route.fulfill(response=route.fetch(), body=refusal + route.fetch().text())

    browser.context.route("**/workers/storage.js", refuse_storage)
    page = browser.open(host.url)
    shows(page, "#site-storage", "cannot store anything")
    say(page, "add 50 skeletons", "50 skeletons")
    page.wait_for_timeout(300)  # for the stream's frame
    page.reload()
    say(page, "add 7 wolves", "7 wolves")


def test_a_backup_is_one_tap_and_restores_in_either_form(browser, host, home):
    page = browser.open(host.url)
    say(page, "add 50 skeletons", "50 skeletons")
    shows(page, "#site-back-up", "never")
    with page.expect_download() as saving:
        page.click("#site-back-up")
    shows(page, "#site-back-up", "today")

    with Table.open(home) as table:
        table.restore(saving.value.path().read_bytes())
        table.run("fight open 1\nremove 9\nfight rename Crypt")
        backup = table.backup()
    assert request(page, "restore", backup)["ok"]
    page.reload()
    say(page, "fight open Crypt", "Crypt")
    assert count(page) == 41


def test_a_damaged_store_can_be_saved_and_cleared(browser, host):
    page = browser.open(f"{host.url}licences.txt")
    page.evaluate(DAMAGE_THE_STORE)
    page.goto(host.url)
    with page.expect_download() as saving:
        page.click("text=Save them as a file")
    assert saving.value.path().read_text().startswith("Not a database.")
    with page.expect_navigation():
        page.click("text=Clear them and start afresh")
    say(page, "add 50 skeletons", "50 skeletons")
