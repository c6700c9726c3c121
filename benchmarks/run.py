"""Run the benchmarks, and print their tables as Markdown.

usage: python benchmarks/run.py [NAME...]     (all when none is named)
"""

import sys
from importlib import import_module

NAMES = [
    "growth",
    "commands",
    "interfaces",
    "talking",
    "site_speed",
    "imports",
    "forecast",
    "forecast_live",
    "encounters",
]

if __name__ == "__main__":
    for name in sys.argv[1:] or NAMES:
        import_module(name).main()
