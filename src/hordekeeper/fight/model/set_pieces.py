"""What a set piece adds to a fight."""

from msgspec import Struct


class SetPiece(Struct, frozen=True, omit_defaults=True):
    pass
