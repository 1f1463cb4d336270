"""What a D6 character's tracks hold beyond plain numbers: a roll, a spent Force Point, and the prompts."""

from dataclasses import dataclass, field
from enum import StrEnum

from forcerules.d6.codes import Code
from forcerules.dice import Die
from forcerules.prompts import Prompt, new_id


class Purpose(StrEnum):
    ACTION = "action"
    DEFENCE = "defence"
    RESIST = "resist"
    DAMAGE = "damage"
    CALL = "call"


class Verdict(StrEnum):
    HEROIC = "heroic"
    UNHEROIC = "unheroic"
    EVIL = "evil"


@dataclass(frozen=True, kw_only=True)
class Roll:
    id: str = field(default_factory=new_id)
    trait: str
    purpose: Purpose
    code: Code
    working: str
    dice: tuple[Die, ...]
    round: int
    cap: int
    points_spent: int = 0
    difficulty: int | None = None

    @property
    def total(self) -> int:
        return sum(int(die.face) for die in self.dice if not die.dropped) + self.code.pips

    @property
    def wild_one(self) -> bool:
        return self.dice[self.code.dice - 1].face == "1"

    @property
    def complication(self) -> bool:
        return self.wild_one and not self.dice[self.code.dice - 1].dropped

    @property
    def success(self) -> bool | None:
        return None if self.difficulty is None else self.total >= self.difficulty


@dataclass(frozen=True)
class Spend:
    """An own Force Point, kept until the adventure's end."""

    round: int
    when: str
    deed: str
    made_while_fallen: bool
    verdict: Verdict | None = None
    dramatic: bool = False

    @property
    def key(self) -> str:
        return str(self.round)


@dataclass(frozen=True, kw_only=True)
class DarkWarning(Prompt):
    """Back down or go through? `spend` names the Force Point, if the deed was done with one."""

    deed: str
    spend: str = ""
    dramatic: bool = False


@dataclass(frozen=True, kw_only=True)
class Whisper(Prompt):
    """A temptation or a favor."""

    text: str


@dataclass(frozen=True, kw_only=True)
class FallDie(Prompt):
    dark_side_points: int


@dataclass(frozen=True, kw_only=True)
class Call(Prompt):
    trait: str
    code: Code
    difficulty: int
    working: str


@dataclass(frozen=True, kw_only=True)
class Toll(Prompt):
    """A failed call's toll has its die, once that is rolled. A relapse takes 1D and rolls nothing."""

    die: int | None = None
    relapse: bool = False
