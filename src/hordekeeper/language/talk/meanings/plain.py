"""The meanings that only fill in a command. Most new commands need no more than a line here."""

from hordekeeper.language.talk.meaning import template

_PLAYERS = "party, screen, show, fight"
_TURN = "turn, init, person, it, end, begin"

TEMPLATES = [
    template("uncanny", allows="use, it, half, hit, blow, attack, damage, action", says="uncanny {who?}"),
    template("next", allows=_TURN, says="next"),
    template("end", "turn", allows=_TURN, says="next"),
    template("start", "fight, init", says="next"),
    template("end", "round", allows="it", says="end round"),
    template("undo", allows="it, last, blow, damage, turn, stop", says="undo {number?}"),
    template("redo", allows="it, last", says="redo {number?}"),
    template("hide", allows=f"{_PLAYERS}, set", says="hide {each}"),
    template("never, not", "show", allows=_PLAYERS, says="hide {each}"),
    template("reveal", allows=_PLAYERS, says="reveal {each}"),
    template("show", "party", allows=_PLAYERS, says="reveal {each}"),
    template("not", "hide", allows=f"{_PLAYERS}, anymore", says="reveal {each}"),
    template("show", allows="question", says="show {who?}"),
    template("question", "left, hp", allows="left, hp, deal", says="show {who?}"),
    template("delete", allows="fight", says="delete {each}"),
    template("long rest", allows="take, all, party", says="long rest"),
    template("recap", allows="fight, show", says="recap"),
]
