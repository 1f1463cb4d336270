from dataclasses import dataclass

from campaigns.models import Campaign
from characters.games import GAMES, Game
from forcerules.draft import Audience


@dataclass(frozen=True)
class Viewer:
    """Somebody at one campaign's table: what they may do, and what they may see. Plain data."""

    campaign_id: str
    campaign_name: str
    game: Game
    door: str  # the first part of their addresses
    name: str = ""
    is_gm: bool = False
    sees_secrets: bool = False
    subjects: frozenset[str] = frozenset()  # their own characters
    player_id: str = ""

    @classmethod
    def gm(cls, campaign: Campaign, name: str) -> "Viewer":
        return cls(
            campaign.id, campaign.name, GAMES[campaign.game], "gm", name, is_gm=True, sees_secrets=True
        )

    @classmethod
    def player(cls, campaign: Campaign, player_id: str, subjects: frozenset[str]) -> "Viewer":
        game = GAMES[campaign.game]
        return cls(campaign.id, campaign.name, game, "play", subjects=subjects, player_id=player_id)

    def hears(self, audience: str, subject: str) -> bool:
        if self.sees_secrets or audience == Audience.TABLE:
            return True
        return audience == Audience.OWNER and subject in self.subjects

    def plays(self, subject: str) -> bool:
        return self.is_gm or subject in self.subjects
