from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from campaigns.screens.asking import objection
from forcerules.cast import in_play
from forcerules.d6 import (
    adventure,
    atonement,
    calling,
    character_points,
    deeds,
    difficulty,
    force_points,
    odds,
    pools,
    redemption,
    rolls,
    skills,
    toll,
    traits,
    verdicts,
)
from forcerules.d6.codes import Code
from forcerules.d6.records import Purpose, Roll, Spend, Toll
from forcerules.d6.table import Character, Table
from forcerules.prompts import waiting
from forcerules.refusal import Refusal

FAVOURITES = 6


@dataclass(frozen=True)
class Trait:
    name: str
    track: str
    code: Code

    @property
    def title(self) -> str:
        return skills.title(self.name)

    @property
    def specialization(self) -> str:
        return self.name.partition(": ")[2]


class Card(Character):
    @cached_property
    def states(self) -> list[tuple[str, str]]:
        """Badges: a tone, and a word."""
        times = pools.multiplier(self)
        held = [
            (self.dead, "dark", "Dead"),
            (self.fallen, "dark", "Fallen"),
            (times > 1, "gold", "Doubled" if times == 2 else f"×{times}"),
            (self.atoning, "light", f"Atoning {self.atoned_adventures}/{atonement.ADVENTURES_FOR_A_POINT}"),
        ]
        return [(tone, word) for holds, tone, word in held if holds]

    @cached_property
    def prompt_count(self) -> int:
        return sum(map(len, waiting(self)))

    @property
    def needs_attention(self) -> bool:
        return bool(self.prompt_count or self.roll_in_hand)

    @cached_property
    def learned(self) -> list[Trait]:
        return [Trait(name, f"skills:{name}", code) for name, code in self.skills.items()]

    @cached_property
    def groups(self) -> list[tuple[Trait, list[Trait]]]:
        """Each attribute, with the skills learned under it."""
        under: dict[str, list[Trait]] = {name: [] for name in skills.ATTRIBUTES}
        for trait in self.learned:
            under[traits.attribute_of(self, trait.name) or "knowledge"].append(trait)
        return [
            (Trait(name, f"attributes:{name}", traits.code_of(self, name)), under[name]) for name in under
        ]

    @cached_property
    def force_traits(self) -> list[Trait]:
        held = self.force_skills
        return [
            Trait(name, f"force_skills:{name}", held[name]) for name in skills.FORCE_SKILLS if name in held
        ]

    @cached_property
    def favourites(self) -> list[Trait]:
        """Most used first. Until there is a habit, the best skills stand in."""
        used = dict(self.times_rolled)
        known = {trait.name: trait for trait in (*self.learned, *self.force_traits)}
        for name in used.keys() - known.keys():
            if not objection(traits.code_of, self, name):
                known[name] = Trait(name, "", traits.code_of(self, name))
        best = sorted(known.values(), key=lambda t: (-used.get(t.name, 0), -t.code.dice, t.name))
        return best[:FAVOURITES]

    @cached_property
    def roll_in_hand(self) -> Roll | None:
        return rolls.open_roll(self)

    @property
    def cannot_improve(self) -> str:
        return objection(character_points.roll_to_improve, self)

    @property
    def cannot_spend(self) -> str:
        return objection(force_points.check_spend, self)

    @property
    def cannot_call(self) -> str:
        return objection(calling.check_call, self)

    @cached_property
    def spent(self) -> list[Spend]:
        return force_points.spends_of(self)

    @cached_property
    def unjudged(self) -> list[Spend]:
        warned = {warning.spend for warning in self.warnings}
        return [spend for spend in self.spent if spend.verdict is None and spend.key not in warned]

    @property
    def returns(self) -> list[tuple[Spend, int]]:
        return [(spend, verdicts.return_for(spend)) for spend in self.spent]

    @property
    def fall_risk(self) -> Fraction:
        """With one more Dark Side Point."""
        return odds.chance_to_fall(self.dark_side_points + 1)

    @property
    def falls_to_roll(self) -> list[tuple[Any, Fraction]]:
        return [(die, odds.chance_to_fall(die.dark_side_points)) for die in self.fall_dice][:1]

    @property
    def warnings_to_answer(self) -> list[dict[str, Any]]:
        return [
            {
                "prompt": warning,
                "marks": bool(warning.spend) or deeds.evil_leaves_a_mark(self),
                "can_back_down": not warning.spend or verdicts.can_take_back(self, warning.spend),
            }
            for warning in self.warnings
        ]

    @property
    def calls_to_roll(self) -> list[tuple[Any, Fraction]]:
        if self.fall_dice:
            return []
        return [(call, odds.chance(call.code, call.difficulty, self.table.wild_one)) for call in self.calls]

    @property
    def toll_due(self) -> Toll | None:
        return next(iter(toll.tolls_due(self)), None)

    @property
    def toll_traits(self) -> list[dict[str, Any]]:
        return [
            {"name": name, "code": code, "left": code.less(1), "kills": toll.would_kill(code)}
            for name, code in toll.payable_traits(self).items()
        ]

    @cached_property
    def call_pools(self) -> list[pools.Pool]:
        """The traits that a call can be rolled with, the best first."""
        usable = [name for name in calling.TRAITS if not objection(pools.trait_pool, self, name)]
        found = [pools.trait_pool(self, name) for name in usable]
        return sorted(found, key=lambda pool: 7 * pool.code.dice + 2 * pool.code.pips, reverse=True)

    @property
    def call_terms(self) -> list[dict[str, Any]]:
        terms = []
        for harm in (True, False):
            fixed = calling.difficulty_of(self, harm)
            chances = [
                (p.trait, odds.chance(p.code, fixed.number, self.table.wild_one)) for p in self.call_pools
            ]
            terms.append({"harm": harm, "difficulty": fixed, "chances": chances})
        return terms

    @property
    def owes_for_failure(self) -> bool:
        return calling.takes_toll(self)

    @property
    def may_atone(self) -> bool:
        return atonement.can_atone(self) and not self.atoning

    @property
    def may_be_redeemed(self) -> bool:
        return self.fallen and not self.dead and redemption.has_proved_it(self)

    @property
    def points_after_redemption(self) -> int:
        return redemption.points_after(self)

    @property
    def may_be_granted(self) -> bool:
        return adventure.can_be_granted(self)

    def preview(self, action: str, asked: Mapping[str, Any]) -> dict[str, Any]:
        """What a dialog shows for the choices made in it so far."""
        if action != "roll":
            return {}
        trait = asked.get("trait", "")
        unlearned = [name for name in skills.USUAL_SKILLS.get(trait, ()) if name not in self.skills]
        shown: dict[str, Any] = {
            "title": skills.title(trait),
            "can_defend": rolls.can_defend(trait),
            "unlearned": [name for name in unlearned if not skills.is_advanced(name)],
        }
        own = [*self.learned, *self.force_traits, *(attribute for attribute, _ in self.groups)]
        shown["own"] = next((each for each in own if each.name == trait), None)
        try:
            pool = pools.trait_pool(
                self, trait, asked.get("purpose", Purpose.ACTION), asked.get("actions", 1)
            )
        except Refusal as refusal:
            return shown | {"objection": str(refusal)}
        target = asked.get("difficulty")
        chance = odds.chance(pool.code, target, self.table.wild_one) if target else None
        return shown | {"pool": pool, "cap": rolls.cap_for(self, pool), "chance": chance}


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
    def waiting_for_gm(self) -> int:
        return sum(len(card.unjudged) + len(card.requests) for card in self.cards)

    @property
    def levels(self) -> list[tuple[str, int]]:
        return difficulty.levels(self)

    @property
    def unfinished(self) -> list[str]:
        return adventure.unfinished(self)

    def preview(self, action: str, asked: Mapping[str, Any]) -> dict[str, Any]:
        return {}
