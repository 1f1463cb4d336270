from collections.abc import Mapping
from fractions import Fraction
from functools import cache, cached_property
from itertools import product
from typing import Any

from campaigns.screens import ffg_dialogs
from campaigns.screens.asking import objection
from forcerules.cast import in_play
from forcerules.ffg import (
    conflict,
    criticals,
    destiny,
    disturbance,
    encounters,
    gifts,
    odds,
    powers,
    sessions,
    ties,
    turns,
)
from forcerules.ffg.lists import Tie, Weapon
from forcerules.ffg.pools import Pool
from forcerules.ffg.records import Bond, Call, Effect, Kind, Slot, Stage
from forcerules.ffg.skills import CHARACTERISTICS
from forcerules.ffg.table import Character, Table
from forcerules.prompts import count_waiting

AMOUNTS_SHOWN = 8
FAVOURITES = 4

_pool = cache(Pool.for_skill)


class Card(Character):
    @cached_property
    def states(self) -> list[tuple[str, str]]:
        """Badges: a tone, and a word."""
        held = [
            (self.incapacitated, "dark", "Incapacitated"),
            (self.kind is Kind.MINION, "", f"{self.standing} of {self.group_size} minions"),
            (self.kind is Kind.RIVAL, "", "Rival"),
            (self.criticals, "dark", f"Criticals {len(self.criticals)}"),
            (self.bought_rating, self.alignment.value, f"{self.alignment.title()} {self.force_rating}"),
            (self.lost_rating, "dark", "Reprimanded"),
            (self.committed, "gold", f"{self.committed} committed"),
            (self.gifts, "dark", f"Gifts {self.gifts}"),
        ]
        return [(tone, word) for holds, tone, word in held if holds]

    @cached_property
    def prompt_count(self) -> int:
        return count_waiting(self) + (self.owes_destiny and self.table.gathering)

    @property
    def needs_attention(self) -> bool:
        return bool(self.use or count_waiting(self))

    @property
    def skill_tracks(self) -> str:
        """What the pools rest on. A minion group's go by how many still stand."""
        return "role characteristics skills linked career" + (
            " adversary group_size wound" if self.npc else ""
        )

    @cached_property
    def skill_rows(self) -> dict[str, tuple[str, int, bool, Pool]]:
        """By name: a skill's characteristic, rank, career mark and pool."""
        scores, career = dict(self.characteristics), dict(self.career)
        ranks = {skill: self.rank_in(skill) for skill in self.skills}
        return {
            skill: (name, rank, career.get(skill, False), _pool(scores.get(name, 0), rank))
            for skill, name in self.skill_list.items()
            for rank in [ranks.get(skill, 0)]
        }

    @property
    def groups(self) -> list[dict[str, Any]]:
        """Each characteristic, with its skills."""
        return [
            {
                "name": name.title(),
                "score": self.characteristics.get(name, 0),
                "skills": [
                    (skill, *row) for skill, (under, *row) in self.skill_rows.items() if under == name
                ],
            }
            for name in CHARACTERISTICS
        ]

    @property
    def favourites(self) -> list[tuple[str, Pool]]:
        """The most rolled, and until then the best trained."""
        rows, rolled = self.skill_rows, dict(self.times_rolled)
        weights = {skill: (rolled.get(skill, 0), row[1]) for skill, row in rows.items()}
        ranked = sorted(rows, key=weights.__getitem__, reverse=True)[:FAVOURITES]
        return [(skill, rows[skill][3]) for skill in ranked if any(weights[skill])]

    @property
    def attacks(self) -> list[tuple[Weapon, Pool | None]]:
        rows = self.skill_rows
        return [(each, rows[each.skill][3] if each.skill in rows else None) for each in self.weapons]

    @property
    def called(self) -> list[tuple[Call, Pool | None, Fraction | None]]:
        """Each call, with its pool as it stands, and its chance where that is no secret."""
        shown = [(call, ffg_dialogs.preview(self, "check", {"prompt": call.id})) for call in self.calls]
        return [
            (call, each["plan"].pool if "plan" in each else None, each.get("chance")) for call, each in shown
        ]

    @property
    def defences(self) -> tuple[int, int]:
        return self.defence(close=True), self.defence(close=False)

    @property
    def critical_bonus(self) -> int:
        return criticals.FOR_EACH_HELD * len(self.criticals)

    @property
    def may_take_slot(self) -> bool:
        return not objection(turns.check_take, self)

    @property
    def in_encounter(self) -> bool:
        return encounters.is_in(self)

    @property
    def owes_destiny(self) -> bool:
        return sessions.may_roll_destiny(self)

    @property
    def cannot_roll_force(self) -> str:
        return objection(powers.check_roll, self)

    @property
    def cannot_spend_destiny(self) -> str:
        return objection(destiny.check_flip, self.table, destiny.side_of(self))

    @property
    def draws(self) -> list[dict[str, Any]]:
        """The ways to draw on Destiny that are open now, each with its price."""
        offers = []
        for flip, strain in ((True, False), (False, True), (True, True)):
            if not objection(powers.check_draw, self, flip, strain):
                price = powers.strain_price(self, flip) if strain else 0
                passes_out = strain and not powers.can_bear(self, price)
                offers.append({"flip": flip, "strain": strain, "price": price, "passes_out": passes_out})
        return offers

    @property
    def is_disturbed(self) -> bool:
        return self.use is not None and self.use.stage is Stage.DISTURBED

    @property
    def disturbance_due(self) -> bool:
        return disturbance.due(self) is not None

    @property
    def brings_conflict(self) -> bool:
        return conflict.can_bring_conflict(self)

    @property
    def spends_with_conflict(self) -> str:
        """Each "light,dark" that brings Conflict, for the page to say so as the points are picked."""
        use = self.use
        ways = product(range(use.light + 1), range(use.dark + 1)) if use else ()
        return " ".join(
            f"{light},{dark}" for light, dark in ways if conflict.brings_conflict(self, light, dark)
        )

    @property
    def gifts_to_settle(self) -> list[dict[str, Any]]:
        return [{"prompt": roll, "result": gifts.result_of(self, roll.die)} for roll in self.gift_rolls]

    @property
    def reprimand_risk(self) -> Fraction:
        return odds.chance_of_reprimand(self)

    @property
    def despairs(self) -> bool:
        return self.gifts >= gifts.DESPAIR

    def preview(self, action: str, asked: Mapping[str, Any]) -> dict[str, Any]:
        """What a dialog shows for the choices made in it so far."""
        return ffg_dialogs.preview(self, action, asked)


class Board(Table):
    def card(self, who: str) -> Card:
        return Card(self.draft, who)

    @cached_property
    def cards(self) -> list[Card]:
        return [self.card(who) for who in in_play(self.draft)]

    @cached_property
    def heroes(self) -> list[Card]:
        return [card for card in self.cards if not card.npc]

    @cached_property
    def npcs(self) -> list[Card]:
        return [card for card in self.cards if card.npc]

    @property
    def busy(self) -> list[Card]:
        """Those for whom something waits, and first those for whom it waits on the GM."""
        found = [card for card in self.cards if card.needs_attention]
        return sorted(
            found,
            key=lambda card: not (card.disturbance_due or card.disturbances or card.hits or card.outcomes),
        )

    @property
    def waiting_for_gm(self) -> int:
        return sum(
            len(card.requests) + len(card.disturbances) + len(card.outcomes) + card.disturbance_due
            for card in self.cards
        )

    @cached_property
    def slot(self) -> Slot | None:
        return turns.current(self)

    @cached_property
    def acting(self) -> Card | None:
        return self.card(self.slot.taken_by) if self.slot and self.slot.taken_by else None

    @property
    def may_act(self) -> list[Card]:
        return [card for card in self.cards if card.may_take_slot]

    @property
    def order(self) -> list[tuple[Slot, str]]:
        names = self.draft.names
        return [(slot, names.get(slot.taken_by) or ("NPC" if slot.npc else "PC")) for slot in self.slots]

    @property
    def whose_turn(self) -> str:
        if self.acting:
            return f"{self.acting}’s turn"
        if self.slot:
            return "an NPC’s slot" if self.slot.npc else "a player’s slot"
        return "nobody is left to act" if self.slots else "rolling for initiative"

    @property
    def initiative_is_owed(self) -> bool:
        return any(map(encounters.initiative_call, self.cards))

    @property
    def bystanders(self) -> list[Card]:
        """Going by the slots too, which is all that shows of an NPC while secrets are hidden."""
        slotted = {slot.rolled_by for slot in self.slots}
        return [card for card in self.cards if card.id not in slotted and not card.in_encounter]

    @property
    def ties_due(self) -> list[tuple[Bond, list[tuple[Character, Tie, range]]]]:
        return [(bond, list(ties.runs(self, bond))) for bond in Bond if ties.is_due(self, bond)]

    @property
    def ties_rolled(self) -> list[tuple[str, str]]:
        """Whose Obligation or Duty came up this session."""
        return [(bond.title(), roll.whose) for bond, roll in self.tie_rolls.items() if roll.whose]

    @property
    def tie_totals(self) -> dict[str, int]:
        return {bond.value: ties.total(self, bond) for bond in Bond}

    @property
    def disturbance_odds(self) -> list[tuple[Effect, Fraction]]:
        return list(odds.disturbance_chances(self).items())

    @property
    def conflict_choices(self) -> list[dict[str, Any]]:
        """What each amount of Conflict would do: the first few, and all of it."""
        choices = []
        for spent in sorted({*range(min(self.conflict, AMOUNTS_SHOWN) + 1), self.conflict}):
            light, dark, certain = sessions.pool_after(self, spent)
            chance = odds.chance_of_force_conflict(self, spent)
            choices.append(
                {"spent": spent, "light": light, "dark": dark, "occurs": certain, "chance": chance}
            )
        return choices

    @property
    def all_have_rolled(self) -> bool:
        return not any(card.owes_destiny for card in self.heroes)

    def preview(self, action: str, asked: Mapping[str, Any]) -> dict[str, Any]:
        return ffg_dialogs.preview(self, action, asked)
