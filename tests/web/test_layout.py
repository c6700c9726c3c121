"""What is in view on each size of screen, and that all of it can be read."""

import harrow
import pytest
from axe_playwright_python.sync_playwright import Axe
from harness import LAPTOP
from playwright.sync_api import expect
from thumb import SMALL_PHONE, TABLET, TV, Thumb

CUT_OFF = """(selector) => [...document.querySelectorAll(selector)].filter((node) => {
    const { top, bottom, left, right } = node.getBoundingClientRect();
    return top < 0 || left < 0 || bottom > innerHeight + 1 || right > innerWidth + 1;
}).map((node) => node.textContent.trim())"""

SMALLEST_TEXT = """() => {
    const hasText = (node) => [...node.childNodes].some((child) => child.nodeType === 3 && child.data.trim());
    const texts = [...document.querySelectorAll("body *")].filter(hasText);
    return Math.min(...texts.map((node) => parseFloat(getComputedStyle(node).fontSize)));
}"""

LINES_OF_TEXT = """(node) => {
    const text = new Range();
    text.selectNodeContents(node);
    return text.getClientRects().length;
}"""

SCROLLS = "(node) => node.scrollHeight > node.clientHeight || node.scrollWidth > node.clientWidth"
VOLLEY_AT_SIX = "zombies: attack Theron 6, Mira 6, Ilya 6, Brak 6, Vex 6, Fern 6"


@pytest.mark.parametrize("device", [LAPTOP, TABLET], ids=["laptop", "tablet"])
def test_all_of_harrow_is_in_view_without_scrolling(server, visit, device):
    server.say(*harrow.FIRST_TURN, "next", VOLLEY_AT_SIX)
    gm = visit(server.gm_link, device)
    expect(gm.locator("#list li")).to_have_count(14)
    assert gm.evaluate(CUT_OFF, "#list li, .keys button, #box") == []
    assert not any(gm.locator(place).evaluate(SCROLLS) for place in ("html", "#roster"))
    expect(gm.locator(".volley tbody tr").last).to_be_in_viewport(ratio=1)
    assert gm.locator("#list .name").evaluate_all("(all) => all.every((n) => n.scrollWidth <= n.clientWidth)")
    assert gm.get_by_role("button", name="bludgeoning").evaluate(LINES_OF_TEXT) == 1


def test_on_a_phone_the_list_keeps_a_third_of_the_height_and_its_place(server, visit):
    server.say(*harrow.FIRST_TURN)
    gm = visit(server.gm_link, SMALL_PHONE)
    roster = gm.locator("#roster")
    roster.evaluate("(list) => list.scrollTop = 40")
    place = roster.bounding_box()
    assert place["height"] >= 664 / 3
    for command in ("next", VOLLEY_AT_SIX, "help", "undo", "fireball 28", "next", "show"):
        gm.locator("#box").fill(command)
        Thumb(gm).send("Enter")
        gm.wait_for_timeout(400)
        assert (roster.bounding_box(), roster.evaluate("(list) => list.scrollTop")) == (place, 40), command
        assert not gm.locator("html").evaluate(SCROLLS)


@pytest.mark.parametrize("device", [TABLET, SMALL_PHONE], ids=["tablet", "phone"])
def test_the_buttons_of_a_question_are_in_view(server, visit, device):
    server.say(*harrow.FIRST_TURN, "hit Vex 59", "fireball 28 on 8 zombies, 4 skeletons, wight, dragon failed")
    gm = visit(server.gm_link, device)
    thumb = Thumb(gm)
    expect(thumb.find("Legendary Resistance")).to_be_in_viewport(ratio=1)
    thumb.tap("@Vex")
    expect(thumb.find("Failed", within="#card")).to_be_in_viewport(ratio=1)
    expect(thumb.find("7")).to_be_in_viewport(ratio=1)


def test_the_players_screen_reads_from_a_sofa(server, visit):
    troubles = (
        "hit Vex 59",
        "death Vex failed",
        "hit Fern 200",
        "poisoned Theron, Mira, Brak",
        "rage Brak",
        "prone wight",
    )
    server.say(
        *harrow.FIRST_TURN,
        "goal hold 5 rounds",
        "reveal dragon",
        "fireball 28",
        "hit wight 50",
        *troubles,
        "next",
        "attack",
    )
    tv = visit(server.players_link, TV)
    assert tv.evaluate(SMALLEST_TEXT) >= 24
    expect(tv.locator(".goal")).to_contain_text("Hold until the end of round 5")
    expect(tv.locator(".leaders li", has_text="Wight")).to_contain_text("bloodied")
    expect(tv.locator(".party .dead")).to_contain_text("Fern")
    expect(tv.locator(".party .dying .failed")).to_have_count(1)
    assert tv.evaluate(CUT_OFF, ".players *:not(use)") == []
    assert not tv.locator("html").evaluate(SCROLLS)

    phone = visit(server.players_link, SMALL_PHONE)
    expect(phone.locator(".party li").last).to_be_in_viewport(ratio=1)
    assert phone.locator(".party").bounding_box()["y"] < phone.locator("#field").bounding_box()["y"]


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_axe_finds_no_fault(server, visit, theme):
    def check(page):
        results = Axe().run(page)
        assert not results.violations_count, results.generate_report()

    gm = visit(server.gm_link, color_scheme=theme, bypass_csp=True)
    check(gm)
    server.say(*harrow.FIRST_TURN, "hit Vex 59", "rage Brak", "next", "attack")
    expect(gm.locator(".volley")).to_be_visible()
    check(gm)
    check(visit(server.players_link, TV, color_scheme=theme, bypass_csp=True))
    thumb = Thumb(gm)
    for taps in (("@Morvath", "Arcane Burst", "@Brak"), ("Clear", "@Vex"), ("Edit Vex",)):
        thumb.tap(*taps)
        check(gm)
    for panel in ("add", "menu", "initiative", "rules", "fights", "share", "recap"):
        gm.evaluate(
            "(path) => import('./static/gm/panel.js').then(({ openPanel }) => openPanel(path))", f"panels/{panel}"
        )
        check(gm)
