"""Print the exact chance that a roll succeeds."""

import argparse
import json
from fractions import Fraction

from campaigns.site.command.startup import Stop
from forcerules.refusal import Refusal

FFG_DICE = ("ability", "proficiency", "boost", "difficulty", "challenge", "setback")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    games = parser.add_subparsers(title="games", metavar="GAME", required=True)
    d6 = games.add_parser("d6", help="a die code against a difficulty")
    d6.add_argument("code", help="such as 4D+2, up to 50D+99")
    d6.add_argument("difficulty", type=int, help="the total to reach, from 1 to 999")
    d6.add_argument(
        "--wild-one",
        choices=("complication", "drop_highest"),
        default="complication",
        help="what a 1 on the wild die does (default: %(default)s)",
    )
    d6.set_defaults(chance=_d6)
    ffg = games.add_parser("ffg", help="a pool of narrative dice")
    for die in FFG_DICE:
        ffg.add_argument(f"--{die}", type=int, default=0, metavar="N", help=f"{die.title()} dice")
    ffg.set_defaults(chance=_ffg)
    for game in (d6, ffg):
        game.add_argument("--json", action="store_true", help='print {"chance": "1/2"}')


def run(arguments: argparse.Namespace) -> None:
    try:
        chance: Fraction = arguments.chance(arguments)
    except Refusal as refusal:
        raise Stop(str(refusal)) from None
    print(json.dumps({"chance": str(chance)}) if arguments.json else f"{chance} ({_percentage(chance)})")


def _percentage(chance: Fraction) -> str:
    """Never rounded to nothing, or to a certainty."""
    shown = f"{float(chance):.2%}"
    return {"0.00%": "<0.01%", "100.00%": ">99.99%"}.get(shown, shown) if 0 < chance < 1 else shown


def _d6(arguments: argparse.Namespace) -> Fraction:
    from forcerules.d6 import odds
    from forcerules.d6.codes import Code
    from forcerules.d6.difficulty import HIGHEST
    from forcerules.d6.table import WildOne

    code = Code.parse(arguments.code)
    if code.dice < 1:
        raise Refusal("A roll needs at least one die.")
    if not 1 <= arguments.difficulty <= HIGHEST:
        raise Refusal(f"A difficulty is from 1 to {HIGHEST}.")
    return odds.chance(code, arguments.difficulty, WildOne(arguments.wild_one))


def _ffg(arguments: argparse.Namespace) -> Fraction:
    from forcerules.ffg import odds
    from forcerules.ffg.pools import Pool

    dice = {die: getattr(arguments, die) for die in FFG_DICE}
    if min(dice.values()) < 0:
        raise Refusal("A number of dice can’t be negative.")
    if not any(dice.values()):
        raise Refusal("Name some dice, as in --ability 2 --difficulty 2.")
    return odds.chance(Pool(**dice))
