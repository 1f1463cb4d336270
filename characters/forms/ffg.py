"""Entering and editing an FFG character."""

from collections.abc import Mapping
from typing import Any

from characters.forms.tracks import TracksForm
from forcerules.ffg.skills import CHARACTERISTICS, USUAL_SKILLS
from forcerules.ffg.table import Character


class CharacterForm(TracksForm):
    def __init__(
        self, character: Character, prose: Mapping[str, str], data: Mapping[str, Any] | None, *, new: bool
    ) -> None:
        super().__init__(character, data, new=new)
        self.identity = self.add_prose({name: prose[name] for name in ("name", "description")})
        self.characteristics = [
            {
                "score": self.add_tracks([f"characteristics:{name}"], required=True)[0],
                "skills": self.add_tracks(f"skills:{skill}" for skill in USUAL_SKILLS[name]),
            }
            for name in CHARACTERISTICS
        ]
        self.body = self.add_tracks(["wound_threshold", "strain_threshold", "soak"])
        self.force = self.add_tracks(["bought_rating", "chosen_alignment"])
        self.lists = self.add_tracks(["powers"], help_text="One to a line.")
        if new:
            self.lists += self.add_prose({"notes": ""})
            self.initial = {f"characteristics:{name}": 2 for name in CHARACTERISTICS} | {"soak": 2}
