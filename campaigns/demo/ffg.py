from typing import Any

from django.contrib.auth.models import User

from campaigns.demo.stage import Stage
from forcerules.cast import Role
from forcerules.ffg.records import Alignment, Side
from forcerules.ffg.skills import CHARACTERISTICS


def stage(gm: User) -> None:
    table = Stage(gm, "The Hollow Temple", "ffg")
    sefa, corvin, nyx, dol = _party(table)
    table.cast(
        {"name": "The Grey Pilgrim", "gm_notes": "Follows Disturbances. Wants a pupil, not a fight."},
        _sheet("3 3 3 3 4 3", {"Lightsaber": 4, "Discipline": 4, "Vigilance": 3}, 18, 16, 4)
        | {"bought_rating": 3, "chosen_alignment": Alignment.DARK},
        Role.HIDDEN,
    )

    _open_session(table, {sefa: "LL", corvin: "D", nyx: "L", dol: "DD"})
    table.act("roll_force", corvin, "D L", power="Move")
    table.act("draw", corvin, flip=True, strain=True)
    table.act("roll_disturbance", corvin, "6 6")
    table.answer("apply_disturbance", corvin, "disturbances", "3")
    table.answer("accept_gift", corvin, "gift_rolls")
    table.act("spend", corvin, dark=4)
    table.act("flip_destiny", side=Side.DARK)
    table.act("roll_force", nyx, "D", power="Influence")
    table.act("spend", nyx, dark=1)
    table.act("end_session")

    table.act("rest", corvin)
    _open_session(table, {sefa: "LL", corvin: "L", nyx: "LL", dol: "D"}, spend=2)
    table.act("commit_die", sefa)
    table.act("suffer", dol, wounds=5, strain=2)
    table.act("spend_destiny", dol)
    table.act("roll_force", corvin, "DD D", power="Move")
    table.act("draw", corvin, flip=True, strain=True)
    table.act("roll_force", sefa, "D", power="Sense")


def _party(table: Stage) -> list[str]:
    return [
        table.cast(
            {
                "name": "Sefa Aldari",
                "description": "Mirialan seer",
                "gear": "Walking staff\nA cracked holocron",
            },
            _sheet("2 2 3 2 4 2", {"Discipline": 2, "Lore": 2, "Vigilance": 2, "Medicine": 1}, 13, 14, 2)
            | {"bought_rating": 2, "powers": ("Sense", "Foresee", "Heal")},
        ),
        table.cast(
            {"name": "Corvin Hale", "description": "Human duellist"},
            _sheet("3 3 2 2 3 2", {"Lightsaber": 3, "Athletics": 2, "Cool": 1, "Coercion": 1}, 15, 13, 4)
            | {"bought_rating": 2, "powers": ("Move", "Enhance")},
        ),
        table.cast(
            {"name": "Nyx Teroon", "description": "Twi’lek go-between"},
            _sheet("1 3 2 4 2 3", {"Deception": 3, "Charm": 2, "Stealth": 2, "Streetwise": 1}, 11, 13, 2)
            | {"bought_rating": 1, "chosen_alignment": Alignment.NEUTRAL, "powers": ("Influence",)},
        ),
        table.cast(
            {"name": "Dol Maverin", "description": "Zabrak pilot, and no mystic"},
            _sheet("3 4 2 2 2 2", {"Piloting (Space)": 3, "Ranged (Light)": 2, "Mechanics": 2}, 14, 12, 4),
        ),
    ]


def _sheet(scores: str, skills: dict[str, int], wounds: int, strain: int, soak: int) -> dict[str, Any]:
    values = {
        f"characteristics:{name}": int(n) for name, n in zip(CHARACTERISTICS, scores.split(), strict=True)
    }
    values |= {f"skills:{name}": rank for name, rank in skills.items()}
    return values | {"wound_threshold": wounds, "strain_threshold": strain, "soak": soak}


def _open_session(table: Stage, faces: dict[str, str], spend: int = 0) -> None:
    table.act("start_session")
    for who, face in faces.items():
        table.act("roll_destiny", who, face)
    table.act("open_pool", spend=spend)
