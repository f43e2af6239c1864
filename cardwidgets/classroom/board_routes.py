"""The routes and commands of the board's panels and of the tally form."""

from collections.abc import Callable
from typing import Any

ROUTES: dict[str, Any] = {}
COMMANDS: dict[str, Callable[[Any, dict[str, Any]], object]] = {}
