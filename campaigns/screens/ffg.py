from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from itertools import product
from typing import Any

from campaigns.screens.asking import objection
from forcerules.cast import in_play
from forcerules.ffg import conflict, destiny, disturbance, gifts, odds, powers, sessions
from forcerules.ffg.records import Effect, Stage
from forcerules.ffg.skills import USUAL_SKILLS
from forcerules.ffg.table import Character, Table
from forcerules.prompts import waiting

AMOUNTS_SHOWN = 8


class Card(Character):
    @cached_property
    def states(self) -> list[tuple[str, str]]:
        """Badges: a tone, and a word."""
        held = [
            (self.incapacitated, "dark", "Incapacitated"),
            (self.bought_rating, self.alignment.value, f"{self.alignment.title()} {self.force_rating}"),
            (self.lost_rating, "dark", "Reprimanded"),
            (self.committed, "gold", f"{self.committed} committed"),
            (self.gifts, "dark", f"Gifts {self.gifts}"),
        ]
        return [(tone, word) for holds, tone, word in held if holds]

    @cached_property
    def prompt_count(self) -> int:
        return sum(map(len, waiting(self))) + (self.owes_destiny and self.table.gathering)

    @property
    def needs_attention(self) -> bool:
        return bool(self.use or any(waiting(self)))

    @cached_property
    def groups(self) -> list[dict[str, Any]]:
        """Each characteristic, with its skills."""
        return [
            {
                "name": name,
                "score": self.characteristics.get(name, 0),
                "skills": [(skill, self.skills.get(skill, 0)) for skill in usual],
            }
            for name, usual in USUAL_SKILLS.items()
        ]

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
        return {}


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
        return sorted(found, key=lambda card: not (card.disturbance_due or card.disturbances))

    @property
    def waiting_for_gm(self) -> int:
        return sum(len(card.requests) + len(card.disturbances) + card.disturbance_due for card in self.cards)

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
        return {}
