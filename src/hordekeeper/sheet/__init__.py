"""One printable page, for a GM who runs a horde without a screen."""

from hordekeeper.sheet.page import render

__all__ = ["render"]
