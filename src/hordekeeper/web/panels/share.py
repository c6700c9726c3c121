"""The panel that opens the players' screen, and gives its links."""

from typing import TYPE_CHECKING

from msgspec import Struct

from hordekeeper.fight.model.state import Fight
from hordekeeper.web.parts.controls import Button

if TYPE_CHECKING:
    from hordekeeper.web.server.links import Links


class Invitation(Struct, frozen=True):
    qr_code: str
    links: tuple[str, ...]


class Share(Struct, frozen=True):
    counts: tuple[Button, ...]
    local_link: str | None = None
    """For another browser on this computer. There is none without a server."""
    players: Invitation | None = None
    gm: Invitation | None = None


def share(fight: Fight, links: "Links | None") -> Share:
    counts = (
        Button("Exact count", "count exact", pressed=fight.exact_count),
        Button("Vague count", "count vague", pressed=not fight.exact_count),
    )
    if not links:
        return Share(counts)
    if not links.lan:
        return Share(counts, links.players())
    players, gm = (tuple(map(link, links.lan)) for link in (links.players, links.gm))
    return Share(counts, None, Invitation(links.qr_code(players[0]), players), Invitation(links.qr_code(gm[0]), gm))
