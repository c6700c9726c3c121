"""A GM at the browser: taps that are counted, and typed commands."""

from math import dist

SMALL_PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
TABLET = {"viewport": {"width": 1024, "height": 768}, "has_touch": True, "is_mobile": True}
TV = {"viewport": {"width": 1920, "height": 1080}}

# The page takes two taps closer than this for one.
_DOUBLE_TAP_PX, _DOUBLE_TAP_MS = 30, 450


def enter(page, command):
    """Type a command, wait for its answer, and return the keystrokes that it took."""
    with page.expect_response("**/say"):
        page.keyboard.type(command + "\n")
    return len(command) + 1


def row(page, name):
    return page.locator("#list li").filter(has=page.locator(".name", has_text=name))


def commands(server):
    """The open fight's log, without the quotes that buttons put around every name."""
    return [entry["command"].replace('"', "") for entry in server.api.get("/api/fight").json()["log"]]


def combatant(server, name):
    return next(one for one in server.api.get("/api/fight").json()["combatants"] if one["name"] == name)


class Thumb:
    """It taps on a touch screen, and clicks elsewhere."""

    def __init__(self, page):
        self.page, self.taps = page, 0
        self._touch = page.evaluate("navigator.maxTouchPoints > 0")
        self._last = (-100, -100)

    def find(self, name, within="body"):
        """A button by its name, or a row of the list as `@Ana`. While a panel is open, only the panel's count."""
        if name.startswith("@"):
            return row(self.page, name[1:]).locator("[data-target]")
        place = self.page.locator("dialog[open]" if self.page.locator("dialog[open]").count() else within)
        return place.get_by_role("button", name=name, exact=True).first

    def tap(self, *names, within="body"):
        for name in names:
            button = self.find(name, within)
            self._aim(button, repeats=name.isdigit() or name == "Erase")
            button.tap() if self._touch else button.click()
            self.taps += 1

    def send(self, *names, within="body"):
        """Taps, of which the last sends a command. Returns how many they were."""
        self.tap(*names[:-1], within=within)
        with self.page.expect_response("**/say") as sent:
            self.tap(names[-1], within=within)
        assert sent.value.ok, sent.value.text()
        self.page.evaluate("import('./static/gm/queue.js').then((queue) => queue.whenSent())")
        return len(names)

    def double_tap(self, name, within="body"):
        x, y = self._aim(self.find(name, within))
        for _ in range(2):
            (self.page.touchscreen.tap if self._touch else self.page.mouse.click)(x, y)
            self.page.wait_for_timeout(60)

    def _aim(self, button, *, repeats=False):
        button.scroll_into_view_if_needed()
        box = button.bounding_box()
        middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        if dist(middle, self._last) < _DOUBLE_TAP_PX:
            self.page.wait_for_timeout(_DOUBLE_TAP_MS)
        self._last = (-100, -100) if repeats else middle
        return middle
