"""The answer to each kind of request."""

from hordekeeper.language import requests
from hordekeeper.language.help import help_on
from hordekeeper.language.requests import Ask, Request
from hordekeeper.language.wording.line import Line
from hordekeeper.language.wording.recap import recap
from hordekeeper.language.wording.set_pieces import set_piece_lines
from hordekeeper.language.wording.stat_block import stat_block_lines
from hordekeeper.language.wording.status import rules_lines, status_lines
from hordekeeper.rules.chance import Roller
from hordekeeper.store.store import Store
from hordekeeper.table import audience, scripts
from hordekeeper.table.requests import parties, saved_fights, trash
from hordekeeper.table.requests.rewinding import rewind
from hordekeeper.table.views import LOG_LENGTH, read_view


def answer(store: Store, request: Request, roller: Roller) -> list[Line]:
    match request:
        case requests.Rewind():
            return rewind(store, request)
        case requests.NewFight():
            return saved_fights.begin(store, request)
        case requests.ManageFight():
            return saved_fights.manage(store, request, roller)
        case requests.ManageParty():
            return parties.manage(store, request, roller)
        case requests.RestoreDeleted():
            return trash.restore(store, request)
        case requests.OpenExample():
            return scripts.open_example(store, request.name, roller)
        case requests.ShowOne():
            fight = store.fights.state(store.fights.current())
            return stat_block_lines(fight, fight[request.who], request.member)
        case requests.Ask():
            return _look_up(store, request)


def _look_up(store: Store, question: Ask) -> list[Line]:
    view = read_view(store, LOG_LENGTH if question.about == "chat" else 0)
    fight = view.fight
    match question.about:
        case "help":
            return help_on(question.topic)
        case "show":
            return status_lines(fight)
        case "recap":
            return [Line(recap(fight, view.title, for_gm=True).markdown, tone="document")]
        case "chat":
            text = audience.recap_for_chat(view) if question.topic else audience.result_for_chat(view)
            return [Line(text or "The players have heard of nothing yet.", tone="document")]
        case "rules":
            return rules_lines(fight)
        case "plans":
            return set_piece_lines(fight) or [Line("There is no goal, wave, event or note. See `help goal`.")]
        case "fights":
            return saved_fights.listing(store)
        case "parties":
            return parties.listing(store)
        case "trash":
            return trash.listing(store)
