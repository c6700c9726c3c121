"""A sheet to print, for a GM who runs a fight without a screen."""

from hordekeeper.sheet.page import render

__all__ = ["render"]
