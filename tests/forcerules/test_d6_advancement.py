"""B4: what Character Points buy."""

import pytest

from forcerules.d6.codes import Code
from forcerules.d6.traits import code_of
from forcerules.refusal import Refusal

SHEET = {
    "skills:blaster": Code(3, 2),
    "skills:blaster: rifle": Code(5),
    "skills:(a) surgery": Code(2),
    "force_skills:sense": Code(3),
}


def finish_adventure(table):
    table.act("end_adventure", awards={}, marks={}, grants=[])


@pytest.fixture
def ana(d6):
    who = d6.add("Ana", SHEET, character_points=50, force_sensitive=True)
    finish_adventure(d6)
    return who


@pytest.mark.parametrize(
    ("trait", "choices", "cost", "code"),
    [
        ("blaster", {}, 3, "4D"),
        ("dodge", {}, 2, "2D+1"),
        ("knitting", {"attribute": "technical"}, 2, "2D+1"),
        ("blaster: rifle", {}, 3, "5D+1"),
        ("blaster: pistol", {}, 2, "4D"),
        ("(a) surgery", {}, 4, "2D+1"),
        ("(a) medicine", {}, 2, "1D"),
        ("sense", {"teacher": True}, 3, "3D+1"),
        ("sense", {}, 6, "3D+1"),
        ("alter", {}, 10, "1D"),
    ],
)
def test_costs(d6, ana, trait, choices, cost, code):
    d6.act("improve", ana, trait=trait, **choices)
    assert (50 - d6[ana].character_points, str(code_of(d6[ana], trait))) == (cost, code)


def test_one_pip_a_trait_for_each_finished_adventure(d6):
    ana = d6.add("Ana", character_points=7)
    with pytest.raises(Refusal, match="once an adventure has been finished"):
        d6.act("improve", ana, trait="dodge")
    for _ in range(2):
        finish_adventure(d6)
        d6.act("improve", ana, trait="dodge")
        with pytest.raises(Refusal, match="since the last adventure"):
            d6.act("improve", ana, trait="dodge")
    d6.act("improve", ana, trait="dodge", out_of_turn=True)
    with pytest.raises(Refusal, match="costs 2 Character Points, and Ana has 1"):
        d6.act("improve", ana, trait="search")


def test_an_attribute_waits_for_approval_and_raises_its_skills(d6, ana):
    d6.act("improve", ana, trait="dexterity")
    assert (d6[ana].character_points, d6[ana].attributes["dexterity"]) == (50, Code(2))
    d6.act("approve_advance", ana, prompt=next(iter(d6[ana].advances)).id)
    codes = [
        str(code_of(d6[ana], name)) for name in ("dexterity", "blaster", "blaster: rifle", "(a) surgery")
    ]
    assert (d6[ana].character_points, codes) == (30, ["2D+1", "4D", "5D+1", "2D"])


def test_sensitivity_comes_before_a_power(d6):
    bo = d6.add("Bo", character_points=26)
    with pytest.raises(Refusal, match="Force-sensitive first"):
        d6.act("learn_power", bo, power="Life sense")
    d6.act("become_sensitive", bo)
    d6.act("learn_power", bo, power="Life sense")
    assert (d6[bo].character_points, d6[bo].force_points, d6[bo].powers) == (1, 2, ("Life sense",))
