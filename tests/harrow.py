"""Harrow, a crowded fight: six characters, five hordes and three leaders, with waves to come."""

_PARTY = {
    "Theron": "hp 76 ac 20 dc 15",
    "Mira": "hp 59 ac 19 dc 16 casts spirit guardians 4d8, turn undead",
    "Ilya": "hp 50 ac 15 dc 16 casts fireball x3, wall of fire, hypnotic pattern",
    "Brak": "hp 84 ac 18",
    "Vex": "hp 59 ac 17",
    "Fern": "hp 59 ac 16 dc 16 casts spike growth",
}
_HORDES = ("16 guards ally", "30 villagers ally", "24 skeletons", "10 ghouls", "50 zombies")
_LEADERS = ("mage", "wight", "adult black dragon hidden")

SETUP = (
    "fight new Harrow",
    *(f"pc {name} level 8 {figures}" for name, figures in _PARTY.items()),
    *(f"add {monsters}" for monsters in (*_HORDES, *_LEADERS)),
    "set mage name Morvath",
    "wave 25 zombies round 2 every 2 x2",
    "wave 8 ghouls round 3",
    "front Theron, Brak, Mira, guards",
    "reach 6",
)
INITIATIVE = (
    "init Ilya 22, zombies 20, Morvath 19, dragon 18, Theron 17, Mira 15, Brak 12, Vex 11, Fern 10, "
    "skeletons 9, ghouls 8, guards 7, wight 5"
)
FIRST_TURN = (*SETUP, INITIATIVE, "next")
"""It is Ilya's, and the zombies' comes next."""
