from campaigns.actions import ACTIONS
from forcerules.draft import TABLE
from forcerules.ffg.records import Alignment, Effect, Side, Stage
from tests.campaigns.machine import COMMON_MOVES, Machine, nothing

EITHER = [False, True]


def harm(pick):
    return {"wounds": pick.upto(4), "strain": pick.upto(4)}


MOVES = COMMON_MOVES | {
    "roll_force": nothing,
    "draw": lambda pick: {"flip": pick.upto(3) > 0, "strain": pick.upto(3) > 0},
    "spend": lambda pick: {"light": pick.upto(1), "dark": pick.upto(2), "power_conflict": pick.upto(1)},
    "commit_die": nothing,
    "release_die": nothing,
    "roll_disturbance": nothing,
    "apply_disturbance": lambda pick: pick.prompt("disturbances", near=pick.some(), reveal=pick.flag()),
    "accept_gift": lambda pick: pick.prompt("gift_rolls"),
    "reroll_gift": lambda pick: pick.prompt("gift_rolls"),
    "take_turn": nothing,
    "spend_destiny": nothing,
    "flip_destiny": lambda pick: {"side": pick.one(Side)},
    "add_conflict": lambda pick: {"amount": pick.upto(6) - 2},
    "note_force_conflict": lambda pick: pick.prompt("force_conflicts"),
    "suffer": harm,
    "recover": harm,
    "rest": nothing,
    "start_session": nothing,
    "roll_destiny": nothing,
    "open_pool": lambda pick: {"spend": pick.one([None, 0, 2])},
    "end_session": nothing,
    "next_round": nothing,
    "end_adventure": nothing,
}


class FFGMachine(Machine):
    GAME, MOVES = "ffg", MOVES
    OFTEN = (
        *("roll_force", "roll_force", "draw", "draw", "spend", "roll_disturbance", "apply_disturbance"),
        *("apply_disturbance", "accept_gift", "reroll_gift", "flip_destiny", "start_session", "roll_destiny"),
        *("open_pool", "open_pool", "approve", "draw"),
    )
    VALUES = {
        "chosen_alignment": list(Alignment),
        "bought_rating": [0, 1, 2, 3],
        "lost_rating": [0, 0, 0, 2],
        "committed": [0, 0, 1],
        "gifts": [0, 1, 3, 4, 6],
        "strain": [0, 0, 10, 13],
        "wounds": [0, 9],
        "strain_threshold": [9, 12, 20],
    }
    TABLE_VALUES = {
        "light": [0, 2, 4],
        "dark": [0, 1, 3],
        "conflict": [0, 3],
        "tempest_ignores_soak": EITHER,
        "conflict_per_point": EITHER,
        "multiply_by_rating": EITHER,
        "npc_conflict": EITHER,
        "own_table": [False, False, False, True],
        "row_effects:odd": [None, Effect.GIFT, Effect.GIFT, Effect.OVERLOAD, Effect.TEMPEST, Effect.TEXT],
    }

    def begin(self):
        self.table.open_session(light=2, dark=2)

    def move(self, random, name):
        """F15: in play a Destiny Point is only ever turned over."""
        if name == "draw" and not self.pool_size():
            self.table.set(TABLE, light=2, dark=1)
        before = self.pool_size()
        super().move(random, name)
        assert name in ("start_session", "roll_destiny", "open_pool") or self.pool_size() == before

    def pool_size(self):
        table = self.table[TABLE]
        return table.light + table.dark

    def check_character(self, character):
        assert character.gifts <= 6
        assert character.lost_rating <= character.bought_rating
        assert character.committed <= character.force_rating
        use = character.use
        held_up = [each.use for each in (*character.disturbances, *character.gift_rolls)]
        if use:
            assert min(use.light, use.dark) >= 0
            assert held_up.count(use.id) <= (use.stage is Stage.DISTURBED)
            assert use.stage is Stage.DISTURBED or not character.incapacitated

    def check_table(self, table):
        assert table.in_session or not table.gathering
        assert len(table.force_conflicts) <= 1


def test_every_action_has_a_move():
    assert MOVES.keys() == ACTIONS["ffg"].keys()


def test_no_play_reaches_an_impossible_state(db):
    FFGMachine.play()
