"""Many games at once. Importing this loads neither numpy nor numba."""

from cardengine.duel import REASONS
from cardengine.simulation.backend import set_backend
from cardengine.simulation.chunks import precompile
from cardengine.simulation.matchup import game_seed
from cardengine.simulation.plan import Plan
from cardengine.simulation.results import Results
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
