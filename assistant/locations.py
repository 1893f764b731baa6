"""Where the files that ship with the package are. `assets` lies beside `assistant`, in a clone or a wheel."""

from pathlib import Path

ASSETS = Path(__file__).resolve().parent.parent / "assets"
DRAFT_MODEL = ASSETS / "draft"
LEXICON = ASSETS / "lexicon.txt"
