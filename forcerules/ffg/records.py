"""What an FFG table's tracks hold beyond plain numbers: a use of a power, and the prompts."""

from dataclasses import dataclass, field
from enum import StrEnum

from forcerules.dice import Die
from forcerules.prompts import Prompt, new_id


class Alignment(StrEnum):
    LIGHT = "light"
    NEUTRAL = "neutral"
    DARK = "dark"


class Side(StrEnum):
    LIGHT = "light"
    DARK = "dark"


class Stage(StrEnum):
    ROLLED = "rolled"  # may still draw on Destiny
    DISTURBED = "disturbed"  # waits for its Disturbance
    DRAWN = "drawn"


class Effect(StrEnum):
    NOTHING = "nothing"
    POWER_TAX = "power_tax"
    GIFT = "gift"
    OVERLOAD = "overload"
    TEMPEST = "tempest"
    TEXT = "text"

    @property
    def label(self) -> str:
        names = {Effect.GIFT: "Dark Force Gift", Effect.TEXT: "The GM’s own"}
        return names.get(self) or self.replace("_", " ").title()


@dataclass(frozen=True, kw_only=True)
class Use:
    """A power, from its roll until its points are spent."""

    id: str = field(default_factory=new_id)
    power: str
    dice: tuple[Die, ...]
    light: int
    dark: int
    rating: int  # when it began, which is what multiplies its Conflict
    stage: Stage = Stage.ROLLED


@dataclass(frozen=True, kw_only=True)
class Disturbance(Prompt):
    """Rolled, and waiting for the GM to apply it. `use` names the use that caused it, if one did."""

    dice: tuple[Die, ...]
    effect: Effect
    text: str
    use: str


@dataclass(frozen=True, kw_only=True)
class GiftRoll(Prompt):
    die: int
    use: str


@dataclass(frozen=True, kw_only=True)
class ForceConflict(Prompt):
    session: int
