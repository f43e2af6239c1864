"""The shared simulator's side of `set_backend`."""

from cardengine.errors import CardError, keyed, whole_number
from cardengine.simulation import backend, chunks
from cardengine.simulation.matchup import checked_span
from cardengine.simulation.pieces import on_every_core
from cardengine.simulation.plan import Plan
from cardengine.text import msg


def answer(request: object) -> bytes:
    """Check a backend's request and play as many of its games as a short turn allows. Thread-safe."""
    given = keyed(request, msg("A request for games"), ["format", "plan", "start", "count", "ms"])
    whole_number(given.get("format"), "format", backend.FORMAT, backend.FORMAT)
    milliseconds = whole_number(given.get("ms"), "ms", 0, backend.MOST_MILLISECONDS)
    count = whole_number(given.get("count"), msg("The number of games"), 1, backend.MOST_GAMES)
    start, count = checked_span(given.get("start"), count)
    plan = Plan.from_dict(given.get("plan"))
    if not chunks.has_routine(plan):
        raise CardError(msg("The shared simulator plays only War, and Arneson's War between strategies."))
    columns = on_every_core(plan, chunks.local_runner(plan), start, count, milliseconds / 1000)
    return backend.packed(given, columns)
