"""A portrait that a file holds as base64."""

import base64

from characters.importers.node import Node
from characters.portraits import as_portrait
from forcerules.refusal import Refusal


def read_portrait(encoded: Node) -> bytes | None:
    if not encoded:
        return None
    try:
        return as_portrait(base64.b64decode(str(encoded.raw)))
    except ValueError:
        cause = "It is damaged."
    except Refusal as refusal:
        cause = str(refusal)
    encoded.not_understood.append(f"The portrait is left out. {cause}")
    return None
