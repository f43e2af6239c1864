"""Many games at once. Importing this loads neither numpy nor numba."""

from cardengine.simulation.backend import set_backend
from cardengine.simulation.chunks import precompile
from cardengine.simulation.plan import Plan, game_seed
from cardengine.simulation.results import REASONS, Results
from cardengine.simulation.runs import simulate
from cardengine.simulation.service import answer

__all__ = [
    "REASONS",
    "Plan",
    "Results",
    "answer",
    "game_seed",
    "precompile",
    "set_backend",
    "simulate",
]
