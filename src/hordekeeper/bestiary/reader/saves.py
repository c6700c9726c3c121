from hordekeeper.bestiary.reader.actions.saves import before_save, read_rider
from hordekeeper.bestiary.reader.phrases import area_phrase

__all__ = ["area_phrase", "before_save", "read_rider"]
