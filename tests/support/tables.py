"""Driving a table activity as its page would."""

from cardwidgets.languages import render

FLIP = {"type": "move", "move": "flip"}


def shown(table):
    return render(table.view(), "en")


def status(table):
    return " ".join(shown(table)["table"]["status"])


def run_ticks(table):
    """Send ticks for as long as the table asks for them."""
    while table.tick is not None:
        table.act({"type": "tick"})
