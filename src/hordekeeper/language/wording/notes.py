"""To be deleted once the web imports `possessive` from `words`."""

from hordekeeper.language.wording.words import possessive

__all__ = ["possessive"]
