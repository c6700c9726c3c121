"""Until preparation.py takes this from `exchange`."""

from hordekeeper.web.exchange import POLICY

__all__ = ["POLICY"]
