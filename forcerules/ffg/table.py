"""An FFG table and its characters: every track that a rule reads."""

from dataclasses import dataclass

from forcerules.cast import PORTRAIT, RETIRED, ROLE, Role, in_play
from forcerules.dice import Die
from forcerules.draft import TABLE, Audience, Draft
from forcerules.ffg.records import Alignment, Disturbance, Effect, ForceConflict, GiftRoll, Use
from forcerules.prompts import Prompts
from forcerules.requests import Request
from forcerules.tracks import Family, Track

GM = Audience.GM


@dataclass
class Table:
    draft: Draft
    id: str = TABLE

    adventure = Track[int](1)
    session = Track[int](0)
    in_session = Track[bool](False)
    gathering = Track[bool](False)  # the session has begun, and its Destiny dice are being rolled
    round = Track[int](1)

    light = Track[int](0, "Light Destiny Points", limits=(0, 50))
    dark = Track[int](0, "Dark Destiny Points", limits=(0, 50))
    conflict = Track[int](0, "Unspent Conflict", audience=GM)
    force_conflicts = Prompts[ForceConflict](GM)
    nudge = Track[bool](False, audience=GM, loose=True)

    tempest_ignores_soak = Track[bool](False, "A Tempest ignores soak")
    conflict_per_point = Track[bool](False, "Conflict for each point of the other colour")
    multiply_by_rating = Track[bool](False, "Conflict is multiplied by Force rating")
    npc_conflict = Track[bool](False, "NPCs bring Conflict")

    own_table = Track[bool](False, "Use the campaign’s own 2d6 table")
    row_effects = Family[Effect]("Disturbance")
    row_texts = Family[str]("Text of Disturbance", audience=GM)

    credits = Track[int](0, "Shared credits", limits=(-999_999_999, 999_999_999), free=True)
    ship_hull = Track[int](0, "Hull trauma", limits=(0, 999), free=True)
    ship_systems = Track[int](0, "System strain", limits=(0, 999), free=True)

    @property
    def characters(self) -> list["Character"]:
        return [Character(self.draft, who) for who in in_play(self.draft)]

    @property
    def party(self) -> list["Character"]:
        return [character for character in self.characters if not character.npc]


@dataclass
class Character:
    draft: Draft
    id: str

    role = ROLE
    retired = RETIRED
    portrait = PORTRAIT
    requests = Prompts[Request]()
    credits = Track[int](0, "Credits", limits=(-999_999_999, 999_999_999), free=True)

    characteristics = Family[int]("Characteristic", limits=(0, 10))
    skills = Family[int]("Skill", limits=(0, 10))

    wounds = Track[int](0, "Wounds", limits=(0, 999))
    strain = Track[int](0, "Strain", limits=(0, 999))
    wound_threshold = Track[int](12, "Wound threshold", limits=(0, 999))
    strain_threshold = Track[int](12, "Strain threshold", limits=(0, 999))
    soak = Track[int](0, "Soak", limits=(0, 99))

    chosen_alignment = Track[Alignment](Alignment.LIGHT, "Alignment")
    bought_rating = Track[int](0, "Force rating", limits=(0, 15))
    lost_rating = Track[int](0, "Force rating lost to a Reprimand", limits=(0, 15))
    committed = Track[int](0, "Committed Force dice", limits=(0, 15))
    gifts = Track[int](0, "Dark Force Gifts", limits=(0, 6))
    powers = Track[tuple[str, ...]]((), "Force powers", free=True)

    use = Track[Use | None](None)
    destiny_dice = Track[tuple[Die, ...]]((), audience=Audience.OWNER)
    disturbances = Prompts[Disturbance](GM)
    gift_rolls = Prompts[GiftRoll]()

    conflict_by_reason = Family[int](audience=GM)
    session_conflict = Track[int](0, audience=GM)
    one_colour_conflict = Track[int](0, audience=GM)  # a Neutral user's, booked at the session's end

    def __str__(self) -> str:
        return self.draft.names[self.id]

    @property
    def table(self) -> Table:
        return Table(self.draft)

    @property
    def npc(self) -> bool:
        return self.role is not Role.PLAYER

    @property
    def alignment(self) -> Alignment:
        """F8: the first Gift makes a Dark user of anyone."""
        return Alignment.DARK if self.gifts else self.chosen_alignment

    @property
    def force_rating(self) -> int:
        return max(0, self.bought_rating - self.lost_rating)

    @property
    def force_dice(self) -> int:
        return self.force_rating - self.committed

    @property
    def incapacitated(self) -> bool:
        return self.strain > self.strain_threshold or self.wounds > self.wound_threshold
