"""B6: building a pool."""

from dataclasses import dataclass, replace

from forcerules.dice import Dice, Die
from forcerules.ffg.faces import FACES
from forcerules.refusal import Refusal

MOST_DICE = 100
DIFFICULTIES = ("Simple", "Easy", "Average", "Hard", "Daunting", "Formidable")


@dataclass(frozen=True)
class Pool:
    ability: int = 0
    proficiency: int = 0
    boost: int = 0
    difficulty: int = 0
    challenge: int = 0
    setback: int = 0

    def __post_init__(self) -> None:
        if min(self.counts.values()) < 0:
            raise Refusal("A pool can’t hold fewer than no dice of a kind.")
        if sum(self.counts.values()) > MOST_DICE:
            raise Refusal(f"A pool holds up to {MOST_DICE} dice.")

    @classmethod
    def for_skill(cls, characteristic: int, rank: int) -> "Pool":
        lower, higher = sorted((characteristic, rank))
        return cls(ability=higher - lower, proficiency=lower)

    @property
    def counts(self) -> dict[str, int]:
        """By kind, in the order in which the dice are rolled."""
        return {kind: getattr(self, kind) for kind in FACES}

    @property
    def kinds(self) -> list[str]:
        return [kind for kind, number in self.counts.items() for _ in range(number)]

    def __add__(self, other: "Pool") -> "Pool":
        return Pool(**{kind: number + getattr(other, kind) for kind, number in self.counts.items()})

    def __str__(self) -> str:
        return ", ".join(f"{n} {kind.title()}" for kind, n in self.counts.items() if n) or "no dice"

    def with_ability(self, upgrades: int = 0, downgrades: int = 0) -> "Pool":
        ability, proficiency = _graded(self.ability, self.proficiency, upgrades, downgrades)
        return replace(self, ability=ability, proficiency=proficiency)

    def with_difficulty(self, upgrades: int = 0, downgrades: int = 0) -> "Pool":
        difficulty, challenge = _graded(self.difficulty, self.challenge, upgrades, downgrades)
        return replace(self, difficulty=difficulty, challenge=challenge)

    def throw(self, dice: Dice) -> tuple[Die, ...]:
        return tuple(Die(dice.roll(FACES[kind]), kind) for kind in self.kinds)


def _graded(basic: int, better: int, upgrades: int, downgrades: int) -> tuple[int, int]:
    """With nothing left to upgrade, every two upgrades add a basic die and convert it."""
    converted = min(basic, upgrades)
    pairs, odd = divmod(upgrades - converted, 2)
    basic, better = basic - converted + odd, better + converted + pairs
    lowered = min(better, downgrades)
    return basic + lowered, better - lowered
