"""The meanings that only fill in a command. Most new commands need no more than a line here."""

from hordekeeper.language.talk.meaning import template

_PLAYERS = "party, pc, screen, show, fight, all, each"
_OF_A_CHECK = "roll, save, show, take, all, goal, draw back, keep, deal"
_LAST_STEP = "it, last, blow, damage, turn, stop, person"

TEMPLATES = [
    template("none", "hit", allows="blow, it, attack", says="landed {who?} 0"),
    template("recharge", allows="breath, action, heal", says="{prefix?} recharge"),
    template("breath, action", "heal", allows="type, undo", says="{prefix?} recharge"),
    template("morale", allows=_OF_A_CHECK, says="morale {who?} {dc?} {mode?}"),
    template("reach", "number", allows="only, each, person, all, once, blow, set, party", says="reach {number}"),
    template("cover", allows="take, half, begin", says="bonus {all} ac +2", sure=False),
    template("start", "fight, init", says="next"),
    template("end", "fight", says="recap", sure=False),
    template("end", "round", allows="it, skip", says="end round"),
    template("next", "round", allows="start, skip", says="end round"),
    template("undo", "last, blow", allows=_LAST_STEP, says="undo {number}"),
    template("redo", allows=f"{_LAST_STEP}, return", says="redo {number?}"),
    template("hide", allows=f"{_PLAYERS}, set, take, draw back", says="hide {each}"),
    template("never, not", "show", allows=_PLAYERS, says="hide {each}"),
    template("never", "reveal", allows=f"{_PLAYERS}, it", says="hide {each}"),
    template("hide", "never", "show", allows=f"{_PLAYERS}, it", says="hide {each}"),
    template(
        "unseen",
        "party, audience",
        allows=f"{_PLAYERS}, hide, it, her, set, anymore, draw back, reveal",
        says="hide {each}",
    ),
    template("lose", "screen", allows=f"{_PLAYERS}, take", says="hide {each}"),
    template("reveal", allows=f"{_PLAYERS}, arrive, can, it, her, again", says="reveal {each}"),
    template("show", "party, audience", allows=f"{_PLAYERS}, can, it, arrive", says="reveal {each}"),
    template("not", "hide", allows=f"{_PLAYERS}, anymore, it, her", says="reveal {each}"),
    template("show", allows="hp, figure", says="show {who?}"),
    template("show", "party", "hp", says="show"),
    template("hp, figure", says="show {who}"),
    template("delete", allows="fight", says="delete {each}"),
    template("long rest", allows="take, all, party", says="long rest"),
    template("short rest", allows="take, all, party", says="short rest"),
    template("recap", allows="fight, show, so far, question", says="recap"),
]
