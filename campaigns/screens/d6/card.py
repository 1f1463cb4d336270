from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from typing import Any

from campaigns.screens.asking import objection
from campaigns.screens.d6 import previews
from forcerules.d6 import (
    adventure,
    atonement,
    calling,
    character_points,
    deeds,
    encounters,
    force_points,
    hits,
    odds,
    pools,
    redemption,
    rolls,
    skills,
    toll,
    traits,
    verdicts,
    wounds,
)
from forcerules.d6.codes import Code
from forcerules.d6.records import Hit, Injury, Roll, Spend, Toll, Wound
from forcerules.d6.table import Character
from forcerules.prompts import count_waiting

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


def _less(dice: int) -> str:
    return f" −{dice}D" if dice else ""


class Card(Character):
    @cached_property
    def states(self) -> list[tuple[str, str]]:
        """Badges: a tone, and a word."""
        times = pools.multiplier(self)
        held = [
            (self.dead, "dark", "Dead"),
            (self.hurt, "dark", self.wound.words.capitalize() + _less(self.wound.penalty)),
            (self.stuns and not self.dead, "gold", "Stunned" + _less(len(self.stuns))),
            (self.fallen, "dark", "Fallen"),
            (times > 1, "gold", "Doubled" if times == 2 else f"×{times}"),
            (self.atoning, "light", f"Atoning {self.atoned_adventures}/{atonement.ADVENTURES_FOR_A_POINT}"),
        ]
        return [(tone, word) for holds, tone, word in held if holds]

    @cached_property
    def prompt_count(self) -> int:
        return count_waiting(self)

    @property
    def needs_attention(self) -> bool:
        return bool(self.prompt_count or self.roll_in_hand or self.damage_to_land)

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

    @cached_property
    def abilities(self) -> list[Trait]:
        return [Trait(each.name, "special_abilities", each.code) for each in self.special_abilities]

    @property
    def hurt(self) -> bool:
        return self.wound is not Wound.UNHURT and not self.dead

    @property
    def injuries(self) -> list[Injury]:
        return list(Injury)

    @cached_property
    def has_the_turn(self) -> bool:
        turns = encounters.turns_now(self.table)
        return turns is not None and turns.acting == self.id

    @cached_property
    def damage_to_land(self) -> Roll | None:
        """Outside an encounter no round's end is near, so the offer goes when the roll closes."""
        offered = not self.dead and (self.roll_in_hand or self.table.in_encounter)
        return hits.damage_to_land(self) if offered else None

    @property
    def rolls_called(self) -> list[dict[str, Any]]:
        """A secret difficulty isn't in the prompt, so no chance can be worked out from it."""
        return [
            {"prompt": called, "secret": self.secret_numbers.get(called.id)}
            | previews.of_pool(self, partial(pools.trait_pool, self, called.trait), called.difficulty)
            for called in self.called_rolls
        ]

    @cached_property
    def hits_to_answer(self) -> list[dict[str, Any]]:
        return list(map(self._hit, self.hits))

    @property
    def hit_in_hand(self) -> dict[str, Any] | None:
        return next((hit for hit in self.hits_to_answer if hit["in_hand"]), None)

    def _hit(self, hit: Hit) -> dict[str, Any]:
        damage = self.secret_numbers.get(hit.id, hit.damage)
        in_hand = self.roll_in_hand is not None and self.roll_in_hand.resists == hit.id
        shown: dict[str, Any] = {"prompt": hit, "damage": damage, "in_hand": in_hand}
        if hit.resisted is None:
            unharmed_at = None if damage is None else damage + 1
            return shown | previews.of_pool(
                self, partial(pools.resistance_pool, self, hit.physical), unharmed_at
            )
        if damage is not None:
            injury = wounds.injury_for(damage - hit.resisted)
            shown["outlook"] = injury.words if injury else "no harm"
        return shown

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
        shown = previews.BY_ACTION[action](self, asked) if action in previews.BY_ACTION else {}
        if action == "roll":
            own = [*self.learned, *self.force_traits, *(attribute for attribute, _ in self.groups)]
            shown["own"] = next((each for each in own if each.name == asked.get("trait")), None)
        return shown
