"""Where the templates and static files are, in a checkout and when installed from a wheel."""

import hashlib
from importlib.metadata import version
from pathlib import Path

_TOP = Path(__file__).resolve().parents[2]
_INSTALLED = _TOP / "forceledger_assets"

ROOT = _INSTALLED if _INSTALLED.is_dir() else _TOP


def fingerprint(folder: Path) -> str:
    """A short name that changes with any static file, the htmx that django-htmx ships included."""
    digest = hashlib.sha256(version("django-htmx").encode())
    for file in sorted(path for path in folder.rglob("*") if path.is_file()):
        digest.update(file.relative_to(folder).as_posix().encode())
        digest.update(file.read_bytes())
    return digest.hexdigest()[:10]
