import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from typing import Any

from django import forms

from campaigns.viewer import Viewer
from forcerules.draft import TABLE, Subject
from forcerules.refusal import Refusal


class By(Enum):
    OWNER = "the character's player, or the GM"
    GM = "the GM"


@dataclass(frozen=True)
class Action:
    """Ties a rule to a form. The rule's first parameter says whether it acts on the table or a character.

    Each field is passed to the rule under its own name, unless it is left blank. `price` sums up what the
    person must have seen for their tap to count.
    """

    rule: Callable[..., None]
    by: By
    fields: Mapping[str, forms.Field] = field(default_factory=dict)
    gm_fields: Mapping[str, forms.Field] = field(default_factory=dict)
    price: Callable[[Any], object] | None = None
    bounds_undo: bool = False
    backs_up: bool = False
    for_retired: bool = False

    @cached_property
    def _parameters(self) -> list[str]:
        return list(inspect.signature(self.rule).parameters)

    @property
    def rolls(self) -> bool:
        return "dice" in self._parameters

    def allows(self, viewer: Viewer, who: str) -> bool:
        if (who == TABLE) != (self._parameters[0] == "table"):
            return False
        if self.by is By.GM:
            return viewer.is_gm
        return viewer.plays(who)

    def form(self, viewer: Viewer, data: Mapping[str, Any] | None = None) -> forms.Form:
        form = forms.Form(data, label_suffix="", auto_id="field-%s", use_required_attribute=False)
        form.fields = {**self.fields, **(self.gm_fields if viewer.is_gm else {})}
        return form

    def price_for(self, subject: Subject) -> str:
        """Looking at the price is no part of the rule, so it adds nothing to what the entry read."""
        reads = set(subject.draft.reads)
        price = str(self.price(subject)) if self.price else ""
        subject.draft.reads = reads
        return price

    def why_moved(self, subject: Subject, choices: Mapping[str, Any]) -> str:
        """If the rule would refuse now, its reason says more than that the price moved."""
        if not self.rolls:
            try:
                self.rule(subject, **choices)
            except Refusal as refusal:
                return str(refusal)
        return "The table has moved on since this was shown, so nothing was done. This is how it stands now."


def choices_of(form: forms.Form) -> dict[str, Any]:
    return {name: value for name, value in form.cleaned_data.items() if value not in (None, "")}
