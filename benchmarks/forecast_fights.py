"""A crowded set piece for timing the forecast: six heroes and their allies against three hordes and three leaders."""

TOWN = """\
pc Aldo level 8 fighter
pc Bree level 8 cleric
pc Corin level 8 sorcerer
pc Dara level 8 paladin
pc Edda level 8 ranger
pc Finn level 8 bard
add 14 guards ally
add 20 commoners ally
add 30 hobgoblins
add 12 worgs
add 45 goblins
add priest
add bugbear stalker
add young red dragon hidden
wave 20 goblins round 2 every 2 x2
wave 6 worgs round 3
front Aldo, Bree, Dara, guards
reach 5
"""
