"""Where the notebooks and seeds are: inside the package when installed, beside it in a checkout."""

from __future__ import annotations

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
IN_CHECKOUT = not (_PACKAGE / "seeds").is_dir()
_HOME = _PACKAGE.parent if IN_CHECKOUT else _PACKAGE

NOTEBOOKS = _HOME / "notebooks"
SEEDS = _HOME / "seeds"
