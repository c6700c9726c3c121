"""The wording of every event, in files named as those of `fight.events` are."""

from hordekeeper.language.wording.topics import (
    areas,
    attacks,
    counts,
    effects,
    hit_points,
    monsters,
    roster,
    set_pieces,
    settings,
    turns,
)

WORDINGS = {
    **areas.WORDINGS,
    **attacks.WORDINGS,
    **counts.WORDINGS,
    **effects.WORDINGS,
    **hit_points.WORDINGS,
    **monsters.WORDINGS,
    **roster.WORDINGS,
    **set_pieces.WORDINGS,
    **settings.WORDINGS,
    **turns.WORDINGS,
}
