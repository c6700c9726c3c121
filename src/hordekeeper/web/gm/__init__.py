"""View models of the GM's screen: all that its templates show, worked out from the fight."""
