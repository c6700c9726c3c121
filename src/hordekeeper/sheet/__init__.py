"""A sheet to print, for a GM who runs a fight without a screen."""

from hordekeeper.sheet.page import SCRIPT, render

__all__ = ["SCRIPT", "render"]
