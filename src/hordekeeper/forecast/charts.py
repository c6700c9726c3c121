"""Charts as self-contained SVG. They use no styles, only attributes, and take their ink from the page."""

from collections.abc import Mapping
from xml.etree.ElementTree import Element, SubElement, tostring

from hordekeeper.forecast import report
from hordekeeper.forecast.balancing.sizing import Sizing
from hordekeeper.forecast.reports import plots
from hordekeeper.forecast.reports.plots import Plot
from hordekeeper.forecast.results import Forecast
from hordekeeper.rules.numbers import round_step

INK_FOR_ANY_PAGE = "#777f89"
"""For a chart shown as an image, which cannot inherit the page's colour."""

# Each colour has a contrast of over 3 to 1 on white and on black, and the dashes tell them apart without it.
_STROKES = ({"stroke": "#2f86d6"}, {"stroke": "#d9662b", "stroke-dasharray": "7 4"})
_WIDTH, _HEIGHT, _LEFT, _RIGHT = 360, 210, 44, 344
_TOP, _BOTTOM, _LEGEND, _LINE = 30, 168, 26, 15


def rounds_chart(forecast: Forecast, *, ink: str | None = None, wide: bool = False) -> str:
    """The foes and the party round by round: one above the other, or with `wide` side by side."""
    foes, party = plots.by_round(forecast)
    told = "; ".join(
        f"{plot.title}, {name.lower()}: from {values[0]:,.0f} to {values[-1]:,.0f}"
        for plot in (foes, party)
        for name, values in plot.series.items()
    )
    size = (2 * _WIDTH, _HEIGHT) if wide else (_WIDTH, 2 * _HEIGHT)
    svg = _canvas(size, f"The fight round by round, on average. {told}.", foes, ink)
    _draw(svg, foes, "Rounds from now", (0, 0))
    _draw(svg, party, "Rounds from now", (_WIDTH, 0) if wide else (0, _HEIGHT))
    return tostring(svg, encoding="unicode")


def sizing_chart(sizing: Sizing, *, ink: str | None = None) -> str:
    """The chance to win against the count, with the easy, hard and deadly counts marked."""
    plot, grades = plots.by_count(sizing), {name: at for name, at in sizing.grades.items() if at}
    told = f"The chance to win against the number of {sizing.noun}. {report.of_sizing(sizing).headline}"
    svg = _canvas((_WIDTH, _HEIGHT + _LINE * len(grades)), told, plot, ink)
    noun = sizing.noun if len(sizing.noun) <= 28 else f"{sizing.noun[:27]}…"
    _draw(svg, plot, f"Number of {noun}", (0, 0), highest=100, marks=grades)
    return tostring(svg, encoding="unicode")


def _canvas(size: tuple[int, int], description: str, plot: Plot, ink: str | None) -> Element:
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {size[0]} {size[1] + _LEGEND}", role="img")
    svg.attrib |= {"fill": "currentColor", "font-family": "system-ui, sans-serif", "font-size": "13"}
    svg.attrib |= {"color": ink} if ink else {}
    SubElement(svg, "title").text = description
    for place, (name, stroke) in enumerate(zip(plot.series, _STROKES, strict=False)):
        left = _LEFT + 136 * place
        _add(svg, "path", d=f"M{left} 11h25", stroke_width=2.5, **stroke)
        _add(svg, "text", name, x=left + 31, y=15)
    return svg


def _draw(
    svg: Element,
    plot: Plot,
    across: str,
    corner: tuple[int, int],
    highest: float = 0,
    marks: Mapping[str, int] | None = None,
) -> None:
    headroom = _LINE * len(marks or ())
    panel = _add(svg, "g", transform=f"translate({corner[0]} {corner[1] + _LEGEND + headroom})")
    first, last = plot.xs[0], max(plot.xs[-1], plot.xs[0] + 1)
    highest = max(1, highest or plot.highest)

    def x(value: float) -> float:
        return round(_LEFT + (value - first) / (last - first) * (_RIGHT - _LEFT), 1)

    def y(value: float) -> float:
        return round(_BOTTOM - value / highest * (_BOTTOM - _TOP), 1)

    _add(panel, "text", plot.title, x=_LEFT, y=17 - headroom, font_weight=600)
    _add(panel, "text", across, x=(_LEFT + _RIGHT) / 2, y=_BOTTOM + 35, text_anchor="middle")
    for tick in _ticks(0, highest, most=4):
        rule = f"M{_LEFT} {y(tick)}H{_RIGHT}"
        _add(panel, "path", d=rule, stroke="currentColor", stroke_opacity=0.25 if tick else 1)
        _add(panel, "text", _short(tick), x=_LEFT - 6, y=y(tick) + 4, text_anchor="end")
    for tick in _ticks(first, last, most=7):
        _add(panel, "text", _short(tick), x=x(tick), y=_BOTTOM + 17, text_anchor="middle")
    for values, stroke in zip(plot.series.values(), _STROKES, strict=False):
        points = " ".join(f"{x(at)},{y(value)}" for at, value in zip(plot.xs, values, strict=True))
        _add(panel, "polyline", points=points, fill="none", stroke_width=2.5, stroke_linejoin="round", **stroke)
    # The counts can be close, so each label stands a line above the last and is written back over it.
    for place, (name, at) in enumerate((marks or {}).items(), 1):
        label, top = f"{name} {at:,}", _TOP - _LINE * place
        _add(panel, "path", d=f"M{x(at)} {top + _LINE - 2}V{_BOTTOM}", stroke="currentColor", stroke_dasharray="2 3")
        _add(panel, "text", label, x=max(x(at) + 8, _LEFT + 7 * len(label)), y=top + 10, text_anchor="end")


def _add(parent: Element, tag: str, text: str | None = None, /, **attributes: object) -> Element:
    element = SubElement(parent, tag, {name.replace("_", "-"): str(value) for name, value in attributes.items()})
    element.text = text
    return element


def _ticks(lowest: int, highest: float, most: int) -> range:
    """Round numbers in that range, with no more than `most` steps between them."""
    step = round_step(highest - lowest, most)
    return range(-(-lowest // step) * step, int(highest) + 1, step)


def _short(number: int) -> str:
    for unit, suffix in ((10**9, "B"), (10**6, "M"), (10**3, "k")):
        if number >= unit:
            return f"{number / unit:g}{suffix}"
    return str(number)
