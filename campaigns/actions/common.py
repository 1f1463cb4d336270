from campaigns import bookkeeping, presence
from campaigns.actions.action import Action, By
from campaigns.actions.fields import PROMPT, text

ACTIONS = {
    "approve": Action(bookkeeping.approve, By.GM, PROMPT),
    "decline": Action(bookkeeping.decline, By.OWNER, PROMPT),
    "reveal": Action(presence.reveal, By.GM),
    "retire": Action(presence.retire, By.GM),
    "bring_back": Action(presence.bring_back, By.GM, for_retired=True),
    "hide": Action(presence.hide, By.GM),
    "announce": Action(
        bookkeeping.announce, By.GM, {"text": text("Tell the table", required=True, longest=1000)}
    ),
}
