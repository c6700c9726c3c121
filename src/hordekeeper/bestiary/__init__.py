"""Stat blocks and spells: their types, the bundled SRD figures, and the importers."""
