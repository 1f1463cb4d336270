from campaigns.actions import ACTIONS
from forcerules.d6 import atonement, toll
from forcerules.d6.atonement import Mark
from forcerules.d6.codes import Code, Damage
from forcerules.d6.records import Purpose, Verdict
from forcerules.d6.table import RedemptionPoints, StackedPoints, TollFor, WildOne
from tests.campaigns.machine import COMMON_MOVES, Machine, nothing

EITHER = [False, True]


def verdict(pick, **more):
    return {
        "spend": pick.one(pick.subject.spends),
        "verdict": pick.one(Verdict),
        "dramatic": pick.flag(),
    } | more


def call(pick):
    return {"trait": pick.one(["control", "perception"]), "harm": pick.upto(3) > 0}


MOVES = COMMON_MOVES | {
    "roll": lambda pick: {
        "trait": pick.one(["strength", "dodge", "blaster: pistol", "control"]),
        "purpose": pick.one([Purpose.ACTION, Purpose.DEFENCE, Purpose.RESIST]),
        "actions": pick.one([1, 1, 2, 3]),
    },
    "roll_damage": lambda pick: {"damage": Damage.parse(pick.one(["4D", "STR+1D"]))},
    "done": nothing,
    "reopen": nothing,
    "switch_wild_one": nothing,
    "set_difficulty": lambda pick: {"difficulty": pick.one([1, 10, 99])},
    "spend_character_point": nothing,
    "spend_at_table": lambda pick: {"points": 1 + pick.upto(2)},
    "spend_force_point": nothing,
    "grant_force_point": nothing,
    "judge": lambda pick: verdict(pick, aloud=pick.flag()),
    "rejudge": lambda pick: verdict(pick, reason="Misheard"),
    "warn": lambda pick: {"aloud": pick.flag(), "backs_down": pick.flag()},
    "answer_warning": lambda pick: pick.prompt("warnings", backs_down=pick.flag()),
    "roll_for_fall": lambda pick: pick.prompt("fall_dice"),
    "call": call,
    "call_and_roll": call,
    "roll_call": lambda pick: pick.prompt("calls"),
    "offer_favor": nothing,
    "answer_favor": lambda pick: pick.prompt("favors", accepts=pick.flag()),
    "roll_toll": lambda pick: pick.prompt("tolls"),
    "pay_toll": lambda pick: pick.prompt(
        "tolls", pay_with=pick.one([toll.IN_POINTS, "dexterity", "control"]), accepts_death=pick.flag()
    ),
    "start_atonement": nothing,
    "tempt": nothing,
    "answer_temptation": lambda pick: pick.prompt("temptations", gives_in=pick.flag()),
    "redeem": nothing,
    "next_round": nothing,
    "end_own_round": nothing,
    "end_session": nothing,
    "start_session": nothing,
    "end_adventure": lambda pick: {
        "awards": dict.fromkeys(pick.some(), 5),
        "marks": {who: pick.one(Mark) for who in pick.some()},
        "grants": pick.some()[2:],
    },
}


class D6Machine(Machine):
    GAME, MOVES = "d6", MOVES
    OFTEN = (
        *("roll", "spend_character_point", "spend_force_point", "judge", "judge", "answer_warning"),
        *(
            "roll_for_fall",
            "roll_for_fall",
            "call_and_roll",
            "roll_call",
            "roll_toll",
            "pay_toll",
            "pay_toll",
        ),
        *("redeem", "answer_favor", "answer_temptation", "next_round", "end_adventure", "approve"),
        *("done", "start_atonement", "tempt", "offer_favor"),
    )
    VALUES = {
        "character_points": [0, 1, 8],
        "force_points": [0, 2, 5],
        "dark_side_points": [0, 1, 2, 6],
        "force_sensitive": EITHER,
        "fallen": EITHER,
        "redeemed": EITHER,
        "atoning": EITHER,
        "atoned_adventures": [0, 1],
        "dead": [False] * 7 + [True],
        "attributes:dexterity": [Code(1, 2), Code(3)],
        "skills:dodge": [None, Code(4)],
        "force_skills:control": [None, Code(1), Code(4)],
    }
    TABLE_VALUES = {
        "wild_one": list(WildOne),
        "stacked_points": list(StackedPoints),
        "toll_for": list(TollFor),
        "redemption_points": list(RedemptionPoints),
        "relapse_toll": EITHER,
        "excess_force_point_value": [0, 3],
        "easy": [5, 10],
    }

    def check_character(self, character):
        now = character.round
        of_the_force = (character.force_point_round, character.call_round, character.dark_point_round)
        assert max(character.character_point_round, *of_the_force) <= now
        assert not (character.character_point_round == now and now in of_the_force)
        assert all(spend.round <= now for spend in character.spends.values())
        assert character.atoned_adventures in (0, 1)
        if character.atoning:
            assert atonement.can_atone(character)
        else:
            assert not character.atoned_adventures
            assert not character.temptations
        if character.fallen:
            assert not character.fall_dice
        if character.dead:
            assert not [*character.tolls, *character.calls, *character.favors, *character.warnings]
        assert len(character.calls) <= 1
        assert len(character.favors) <= 1
        for warning in character.warnings:
            assert not warning.spend or character.spends[warning.spend].verdict is None
        if character.roll:
            assert character.roll.points_spent <= character.roll.cap

    def check_table(self, table):
        assert 1 <= table.round <= table.rounds_ended + 1


def test_every_action_has_a_move():
    assert MOVES.keys() == ACTIONS["d6"].keys()


def test_no_play_reaches_an_impossible_state(db):
    D6Machine.play()
