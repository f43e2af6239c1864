"""What release 0f4c738 stored, named and documented, as captured from it."""

import json
from pathlib import Path

FOLDER = Path(__file__).parents[1] / "samples" / "0f4c738"


def captured(name):
    return json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))
