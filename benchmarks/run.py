"""Run the benchmarks, and print their tables as Markdown.

usage: python benchmarks/run.py [growth] [interfaces] [imports] [forecast]     (all when none is named)
"""

import sys
from importlib import import_module

if __name__ == "__main__":
    for name in sys.argv[1:] or ["growth", "interfaces", "imports", "forecast"]:
        import_module(name).main()
