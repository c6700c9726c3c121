"""What a challenge rating is worth."""

_WHOLE_RATINGS = (
    200, 450, 700, 1_100, 1_800, 2_300, 2_900, 3_900, 5_000, 5_900,
    7_200, 8_400, 10_000, 11_500, 13_000, 15_000, 18_000, 20_000, 22_000, 25_000,
    33_000, 41_000, 50_000, 62_000, 75_000, 90_000, 105_000, 120_000, 135_000, 155_000,
)  # fmt: skip
XP = {"0": 10, "1/8": 25, "1/4": 50, "1/2": 100} | {str(cr): xp for cr, xp in enumerate(_WHOLE_RATINGS, 1)}

DESTROY_UNDEAD_LEVEL = {"0": 5, "1/8": 5, "1/4": 5, "1/2": 5, "1": 8, "2": 11, "3": 14, "4": 17}
"""The cleric level that destroys undead of each rating. No level destroys higher ones."""
