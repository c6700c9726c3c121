"""Time the forecast, sizing and exact odds beside their baselines: `python benchmarks/forecast.py`.

Each figure is the best of several runs, in processor time unless it is of a whole command. Every run starts with the
forecast's caches empty. Targets are in brackets.
"""

from collections.abc import Callable
from functools import partial
from tempfile import TemporaryDirectory
from time import process_time

from fights import lay_out, set_up, timed
from forecast_baseline import Hero, exact_damage, play
from forecast_fights import TOWN
from harness import horde

from hordekeeper import Table
from hordekeeper.bestiary.statblock import Attack
from hordekeeper.forecast import forecast, size_up
from hordekeeper.forecast.exact import damage
from hordekeeper.forecast.odds import attack_odds
from hordekeeper.forecast.tactics import repertoires, values
from hordekeeper.rules.damage import Damage, Part
from hordekeeper.rules.dice import Dice
from hordekeeper.table.examples import examples
from hordekeeper.web.forecast.work import live_odds

FIGHTS = 10_000
PARTY = [
    Hero("Ana", 44, 18, 7, 8, 4, 2),
    Hero("Bram", 55, 15, 7, 12, 4, 2),
    Hero("Mira", 32, 13, 7, 10, 4, 2),
    Hero("Oswin", 38, 17, 7, 8, 4, 2),
]
VETERANS = [hero._replace(hp=3 * hero.hp, ac=hero.ac + 2) for hero in PARTY]
SCENES = {
    "20 skeletons": (PARTY, 20, None),
    "50 skeletons": (PARTY, 50, None),
    "200 skeletons": (PARTY, 200, None),
    "200, tougher party": (VETERANS, 200, None),
    "100 at a choke point": (VETERANS, 100, 2),
}
SHORTSWORD = Attack("Shortsword", 4, Damage((Part(Dice.parse("1d6+2")),)))


def best(work: Callable[[], object], runs: int) -> float:
    """In seconds."""
    times = []
    for _ in range(runs):
        for module in (damage, repertoires, values):
            for cached in (each for each in vars(module).values() if hasattr(each, "cache_clear")):
                cached.cache_clear()
        start = process_time()
        work()
        times.append(process_time() - start)
    return min(times)


def script(party: list[Hero], skeletons: int, reach: int | None) -> str:
    lines = ["pc {} hp {} ac {} attack +{} 1d{}+{} x{}".format(*hero) for hero in party]
    return "\n".join(["edition 2014", *lines, f"add {skeletons} skeletons", f"reach {reach or 'off'}"])


def compare(name: str, scene: tuple[list[Hero], int, int | None]) -> None:
    fight = set_up(script(*scene))
    loop = best(lambda: play(*scene, FIGHTS), 3)
    dice = best(lambda: forecast(fight, only="dice"), 15)
    table = best(lambda: forecast(fight, only="table"), 15)
    (win, rounds), ours = play(*scene, FIGHTS), forecast(fight, seed=1).outlooks["dice"]
    print(
        f"{name:<22}{loop * 1e3:>7.0f} ms{dice * 1e3:>7.1f} ms{loop / dice:>6.1f}×{table * 1e3:>7.1f} ms"
        f"{loop / table:>6.1f}×   {win:.1%} in {rounds:.2f}, {ours.win:.1%} in {ours.rounds:.2f}"
    )


def command(home: str, *arguments: str, text: str) -> float:
    # An installed package has its bytecode, so the first run may cache some.
    caching = {"PYTHONPYCACHEPREFIX": home, "PYTHONDONTWRITEBYTECODE": ""}
    run = (timed(lambda: horde(home, *arguments, "-", stdin=text, **caching).check_returncode()) for _ in range(4))
    return min(run) / 1000


def crowded_tables() -> None:
    print(f"\n80 combatants, in Python{'forecast (0.6 s)':>20}{'size (2 s)':>13}")
    for skeletons in (50, 1_000_000):
        with Table.scratch(seed=0) as table:
            lay_out(table, skeletons, scale=10)
            fight = table.fight
        forecasting, sizing = best(partial(forecast, fight), 2), best(partial(size_up, fight), 2)
        print(f"{f'with {skeletons:,} skeletons':<26}{forecasting:>16.2f} s{sizing:>11.2f} s")


def main() -> None:
    print(f"{FIGHTS:,} fights{'loop':>19}{'dice (30×)':>17}{'table (60×)':>17}   wins and rounds: loop, dice")
    for name, scene in SCENES.items():
        compare(name, scene)

    print(f"\nThe whole command{'forecast (1 s)':>22}{'size':>13}")
    texts = {one.name: one.setup for one in examples()} | {"the town, with classes": TOWN}
    with TemporaryDirectory() as home:
        for name, text in texts.items():
            forecasting, sizing = command(home, "forecast", text=text), command(home, "size", text=text)
            print(f"{name:<22}{forecasting:>15.2f} s{sizing:>11.2f} s")
    print()
    for name in ("harrow", "the town, with classes"):
        work = partial(live_odds, set_up(texts[name]), print)
        print(f"The work for the live odds in {name}: {best(work, 5) * 1e3:.0f} ms")
    crowded_tables()

    theirs, ours = best(lambda: exact_damage(200), 1), best(lambda: attack_odds([(SHORTSWORD, 200)], 16), 50)
    print(f"\n200 attacks: icepool {theirs:.2f} s, ours {ours * 1e3:.2f} ms, {theirs / ours:,.0f}× (1,000×)")
    million = best(lambda: attack_odds([(SHORTSWORD, 1_000_000)], 16), 10)
    print(f"1,000,000 attacks: {million * 1e3:.1f} ms (50 ms)")


if __name__ == "__main__":
    main()
