"""An FFG character, with what a sheet and its prompts show beyond the tracks."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache, cached_property
from itertools import product
from typing import Any

from campaigns.screens.asking import objection
from campaigns.screens.ffg import previews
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
    turns,
)
from forcerules.ffg.lists import Weapon
from forcerules.ffg.pools import Pool
from forcerules.ffg.records import Call, Kind, Purpose, Stage
from forcerules.ffg.skills import CHARACTERISTICS
from forcerules.ffg.table import Character
from forcerules.prompts import count_waiting

FAVOURITES = 4

_pool = cache(Pool.for_skill)


class Card(Character):
    @cached_property
    def states(self) -> list[tuple[str, str]]:
        """Badges: a tone, and a word."""
        held = [
            (self.incapacitated, "dark", "Incapacitated"),
            (self.kind is Kind.MINION, "", self._minions),
            (self.kind is Kind.RIVAL, "", "Rival"),
            (self.criticals, "dark", f"Criticals {len(self.criticals)}"),
            (
                self.bought_rating,
                self.alignment.value,
                f"Force {self.force_rating}, {self.alignment.title()}",
            ),
            (self.lost_rating, "dark", "Reprimanded"),
            (self.committed, "gold", f"{self.committed} committed"),
            (self.gifts, "dark", f"Gifts {self.gifts}"),
        ]
        return [(tone, word) for holds, tone, word in held if holds]

    @property
    def _minions(self) -> str:
        return f"{self.standing} of {self.group_size} minions" if self.group_size > 1 else "Lone minion"

    @cached_property
    def prompt_count(self) -> int:
        return count_waiting(self) + (self.owes_destiny and self.table.gathering)

    @property
    def needs_attention(self) -> bool:
        return bool(self.use or count_waiting(self))

    @cached_property
    def awaited(self) -> list[str]:
        """What waits for the character's player, in a word or two each."""
        power = [self.use.power or "a power"] if self.use and not self.is_disturbed else []
        checks = [call.skills[0] if call.purpose is Purpose.CHECK else call.purpose for call in self.calls]
        targets = [f"a target for {hit.source}" for hit in self.hits]
        return ["a Gift"] * len(self.gift_rolls) + power + targets + checks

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
        shown = [(call, previews.preview(self, "check", {"prompt": call.id})) for call in self.calls]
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
        return previews.preview(self, action, asked)
