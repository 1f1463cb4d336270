"""Random characters in random styles, and random text."""

import textwrap
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from characters.importers.d6_text import read
from characters.importers.decoding import decode
from forcerules.d6.codes import Code
from forcerules.d6.skills import ATTRIBUTES, USUAL_SKILLS, base_skill
from forcerules.refusal import Refusal

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)
NAMES = ("Vesk", "Mira Tal", "Oo’ra", "R5-K7", "Old Perrin Strand")
POINTS = {
    "force_points": ("Force Points", "FP", "force_points"),
    "dark_side_points": ("Dark Side Points", "DSP", "Darkside pts"),
    "character_points": ("Character Points", "CP", "Char. Points"),
}
FRAGMENTS = (
    *(
        "DEX",
        "Strength",
        "PER",
        "3D",
        "+2",
        "99D",
        "blaster",
        "sense",
        "(s)",
        "(A)",
        "Name:",
        "Gear:",
        "FP",
        "7",
    ),
    *("Force-sensitive", "Powers:", "Special:", "Hull", "All stats", "STR+1D", "physical", "Skills", "Vesk"),
    *("\n", "\n\n", "\nKNO 2D\n", "   ", "---", "**", *"()|:,./#-\t\xad²٣İ"),
)


def random_character(dice):
    def code():
        return Code(dice.randint(1, 12), dice.randint(0, 2))

    values = {f"attributes:{attribute}": code() for attribute in ATTRIBUTES}
    for usual in USUAL_SKILLS.values():
        for skill in dice.sample(usual, dice.randint(0, 3)):
            values[f"skills:{skill}{dice.choice(['', '', ': old models', ': yt-1300'])}"] = code()
    return values | {track: dice.randint(0, 30) for track in POINTS if dice.random() < 0.7}


def written(name, values, dice):
    case = dice.choice([str.lower, str.upper, str.title])
    form = dice.choice(["{}D+{}", "{}d + {}", "{}D6+{}", "{}D\xa0+{}"])
    link, bold, short = dice.choice([" ", ": "]), dice.choice(["", "**"]), dice.choice([3, None])

    def rated(label, code):
        return f"{label}{link}{form.format(code.dice, code.pips) if code.pips else code}"

    groups = [
        [rated(f"{bold}{case(attribute[:short])}{bold}", values[f"attributes:{attribute}"])]
        + [rated(case(track[7:]), code) for track, code in values.items() if base_skill(track[7:]) in usual]
        for attribute, usual in USUAL_SKILLS.items()
    ]
    groups += [[f"{dice.choice(POINTS[track])}: {values[track]}"] for track in POINTS if track in values]
    title = dice.choice(["{}", "Name: {}", "## {}", "**{}**", "{} — Scout"]).format(name)
    return "\n".join([title, *dice.choice(LAYOUTS)(groups, dice.randint(30, 80))])


def wrapped(parts, width):
    return textwrap.wrap(", ".join(parts), width, break_on_hyphens=False)


LAYOUTS = (
    lambda groups, width: [line for head, *rest in groups for line in (head, *wrapped(rest, width))],
    lambda groups, width: wrapped([part for group in groups for part in group], width),
    lambda groups, _: [line for head, *rest in groups for line in (f"- {head}", *(f"  * {x}" for x in rest))],
    lambda groups, _: [f"| {head} | {', '.join(rest)} |" for head, *rest in groups],
    lambda groups, _: [f"\n{part}" for group in groups for part in group],
    lambda groups, _: [
        "; ".join(group[0] for group in groups),
        "Skills: " + ", ".join(part for group in groups for part in group[1:]),
    ],
)


@seeded
@given(st.randoms(use_true_random=True))
def test_characters_in_random_styles_read_back_the_same(dice):
    party = [(name, random_character(dice)) for name in dice.sample(NAMES, dice.randint(1, 3))]
    text = dice.choice(["\n\n", "\n\n---\n"]).join(written(name, values, dice) for name, values in party)
    saved = text.replace("\n", dice.choice(["\n", "\r\n"])).encode(dice.choice(["utf-8", "utf-16", "cp1252"]))
    characters = read(decode(saved)).characters
    assert [(each.sheet.prose["name"], each.sheet.values) for each in characters] == party, text
    assert not any(each.not_understood for each in characters), text


@seeded
@given(st.text() | st.lists(st.sampled_from(FRAGMENTS), min_size=10, max_size=60).map(" ".join))
def test_any_text_gives_named_characters_or_a_refusal(text):
    with suppress(Refusal):
        assert all(each.sheet.prose["name"] for each in read(text).characters)


@seeded
@given(st.binary())
def test_any_bytes_give_characters_or_a_refusal(data):
    with suppress(Refusal):
        assert read(decode(data)).characters
