"""The two screens, each as named regions of HTML."""

from contextlib import suppress
from itertools import islice

from msgspec import Struct

from hordekeeper.bestiary import bundled
from hordekeeper.bestiary.spell import Spell
from hordekeeper.errors import HordeError
from hordekeeper.fight.events import AreaResolved, ZoneCreated
from hordekeeper.fight.model.combatants import Horde
from hordekeeper.fight.model.state import Fight
from hordekeeper.fight.players import players_view
from hordekeeper.fight.resolving import targeting
from hordekeeper.language.wording.players import for_players
from hordekeeper.language.wording.recap import recap
from hordekeeper.rules.areas import CAUGHT
from hordekeeper.table import Reply, View
from hordekeeper.table.examples import examples
from hordekeeper.web.rendering import render

_GM_REGIONS = ("bar", "field", "result", "side", "log", "chips")
_USUAL_SPELLS = ("Fireball", "Thunderwave", "Turn Undead", "Hypnotic Pattern", "Spirit Guardians", "Wall of Fire")
_SPELLS_SHOWN = 8
_NEWS_SHOWN = 3


class Frame(Struct, frozen=True):
    regions: dict[str, str]
    revision: int | None = None
    fight: int | None = None


def gm_frame(view: View) -> Frame:
    fight = view.fight
    context = {
        "view": view,
        "fight": fight,
        "reply": view.log[-1] if view.log else None,
        "hordes": [horde for who in fight.turns.order for horde in fight.with_detachments(who) if _on_the_field(horde)],
        "routine": _routine,
        "examples": examples,
        "spells": _spells(view),
        "sizes": CAUGHT,
        "hits": _hits(fight),
    }
    regions = {name: render(f"gm/{name}", **context) for name in _GM_REGIONS}
    return Frame(regions, view.revision, view.saved.id if view.saved else None)


def reply_region(reply: Reply) -> str:
    """The answer to a command that leaves no entry in the log."""
    return render("gm/result", reply=reply, hits={})


def _on_the_field(one: object) -> bool:
    return isinstance(one, Horde) and one.peak > 0


def _routine(attacker: Horde) -> targeting.Routine:
    with suppress(HordeError):
        return targeting.routine(attacker)
    return []


def _hits(fight: Fight) -> dict[int, tuple[int, int]]:
    """The hits and attacks on each target of the volley that can still be amended."""
    totals: dict[int, tuple[int, int]] = {}
    for group in fight.amendable.volley.groups if fight.amendable else ():
        hits, attacks = totals.get(group.target, (0, 0))
        totals[group.target] = hits + group.hits, attacks + group.rolls.count
    return totals


def _spells(view: View) -> list[tuple[Spell, int]]:
    """The latest cast, then the party's own, then the usual ones, each with how many it catches."""
    events = [event for entry in reversed(view.log) if entry.outcome for event in entry.outcome.events]
    recent = [event.area.spell.name for event in events if isinstance(event, AreaResolved | ZoneCreated)]
    known = [casting.spell.name for one in view.fight.characters for casting in one.casts]
    listed = bundled.spells(view.fight.edition)
    names = [name for name in dict.fromkeys([*recent, *known, *_USUAL_SPELLS]) if name in listed]
    spells = [listed[name] for name in names[:_SPELLS_SHOWN]]
    return [(spell, view.fight.caught_by(spell)) for spell in spells]


def players_frame(view: View) -> Frame:
    """Its templates get the players' view and the players' sentences, and never the fight itself."""
    told = (for_players(entry.outcome, view.fight) for entry in reversed(view.log) if entry.outcome)
    news = list(islice(filter(None, told), _NEWS_SHOWN))
    seen = players_view(view.fight)
    enemies = [one for one in seen.combatants if not one.ally]
    over = enemies and not any(one.standing for one in enemies)  # as far as they know: a wave may yet come
    summary = recap(view.fight, "The field is won") if over else None
    return Frame({name: render(f"players/{name}", seen=seen, news=news, recap=summary) for name in ("stage", "side")})
