"""The public API, which joins the language, the fight and the store."""

from hordekeeper.table.replies import Reply, View
from hordekeeper.table.table import Table

__all__ = ["Reply", "Table", "View"]
