"""Run a D&D 5e fight against 50 or 5,000 monsters as fast as a fight against five."""

from typing import TYPE_CHECKING

from hordekeeper.errors import HordeError

if TYPE_CHECKING:
    from hordekeeper.table import Table

__all__ = ["HordeError", "Table"]


def __getattr__(name: str) -> object:
    # Loaded on first use, so that `hordekeeper.rules` can be imported without the parser and the store.
    if name == "Table":
        from hordekeeper.table import Table

        return Table
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
