"""Reports and bar charts at the terminal, 80 columns wide or less."""

from collections.abc import Iterable, Sequence
from shutil import get_terminal_size
from textwrap import fill
from typing import NamedTuple

import click

from hordekeeper.forecast.report import Report
from hordekeeper.language.text import printable

_EIGHTHS = " ▏▎▍▌▋▊▉"
_COLOURS = ("cyan", "yellow")
_LONGEST_LABEL = 30


class Bars(NamedTuple):
    """One column of a chart."""

    heading: str
    shares: Sequence[float]
    """Each bar's length, from 0 to 1."""
    figures: Sequence[str]


def bar_chart(
    heading: str, labels: Sequence[str], columns: Sequence[Bars], length: int, marks: Sequence[str] = ()
) -> list[str]:
    """A row for each label, with a bar and its figure in each column. The first line holds the headings."""
    margin = max(map(len, [heading, *labels]))
    rows = [[label.rjust(margin)] for label in (heading, *labels)]
    for place, column in enumerate(columns):
        digits = max(map(len, column.figures))
        width = max(digits + 1 + length, len(column.heading))
        rows[0].append(column.heading.ljust(width))
        for row, share, figure in zip(rows[1:], column.shares, column.figures, strict=True):
            whole, eighths = divmod(round(share * length * 8), 8)
            bar = "█" * whole + _EIGHTHS[eighths].strip()
            padding = " " * (width - digits - 1 - len(bar))
            row.append(f"{figure:>{digits}} {bar and click.style(bar, fg=_COLOURS[place % 2])}{padding}")
    for row, mark in zip(rows[1:], marks, strict=False):
        row.append(mark and f"◂ {mark}")
    return ["  ".join(row).rstrip() for row in rows]


def sampled(length: int, most: int) -> list[int]:
    """No more than `most` places in a list, evenly spaced from its first to its last."""
    return list(dict.fromkeys(round(step * (length - 1) / (most - 1)) for step in range(most)))


def print_report(report: Report, *blocks: Iterable[str]) -> None:
    """The blocks, such as charts, go beneath its rows."""
    headline = [click.style(wrapped(report.headline), bold=True)]
    notes = [click.style(wrapped(note), dim=True) for note in report.notes]
    tactics = [click.style(line, dim=True) for line in _bullets("Tactics", report.tactics)]
    parts = [headline, _bullets("Left out", report.left_out), _grid(report), *blocks, notes, tactics]
    click.echo("\n\n".join(filter(None, map("\n".join, parts))))


def _bullets(title: str, items: Sequence[str]) -> list[str]:
    return [title, *(wrapped(item, "  · ") for item in items)] if items else []


def _grid(report: Report) -> list[str]:
    rows = [[_shortened(printable(cell)) for cell in row] for row in (report.columns, *report.rows)]
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return ["   ".join([label.ljust(first), *map(str.rjust, cells, widths)]) for label, *cells in rows]


def _shortened(cell: str) -> str:
    return cell if len(cell) <= _LONGEST_LABEL else f"{cell[: _LONGEST_LABEL - 9]}…{cell[-8:]}"


def wrapped(text: str, bullet: str = "") -> str:
    width = min(100, max(40, get_terminal_size().columns))
    return fill(printable(text), width, initial_indent=bullet, subsequent_indent=" " * len(bullet))
