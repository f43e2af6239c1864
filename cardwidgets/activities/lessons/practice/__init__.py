"""Practice that never runs out. A generator makes a fresh step from a stream of random numbers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from cardengine import CardError, msg
from cardengine.errors import listed, quoted, whole_number
from cardengine.rng import Rng, Stream
from cardwidgets.activities import Action, View, read_bool, read_dict, read_int, read_list, read_str
from cardwidgets.activities.lessons.practice import battles, matches, referee, scoring, turns
from cardwidgets.activities.lessons.step import MAX_WRONG, Key, Step, Task, already_checked

Generator = Callable[[Rng], Step]

GENERATORS: dict[str, Generator] = {
    "call-winner": battles.call_winner,
    "call-war": battles.call_war,
    "count-spoils": battles.count_spoils,
    "cheapest-win": battles.cheapest_win,
    "share-spoils": battles.share_spoils,
    "name-match": matches.name_match,
    "name-bonus": matches.name_bonus,
    "find-upgrade": matches.find_upgrade,
    "find-trade": matches.find_trade,
    "take-from-row": turns.take_from_row,
    "go-out": turns.go_out,
    "referee": referee.referee,
    "next-mark": scoring.next_mark,
    "score-pad": scoring.score_pad,
    "score-round": scoring.score_round,
    "find-error": scoring.find_error,
}

MAX_TASKS = 1_000_000
MAX_MISSED = 10
GAP = 2
"""How many other tasks come before a missed one returns."""


def practice_task(kind: str | Generator, seed: int, index: int = 0) -> Step:
    """Task number `index` of a kind. A seed always gives the same tasks."""
    if not callable(kind) and (not isinstance(kind, str) or kind not in GENERATORS):
        raise CardError(
            msg("There is no practice {name}. Choose from: {names}.", name=quoted(kind), names=[*GENERATORS])
        )
    with already_checked():
        return (kind if callable(kind) else GENERATORS[kind])(Rng(seed, Stream.PRACTICE, index))


@dataclass(frozen=True, repr=False, kw_only=True)
class Practice(Step):
    """Tasks of each kind in turn, until `target` are right first time and every missed one is put right."""

    kind = "practice"

    kinds: Sequence[str | Generator]
    target: int = 4

    def task(self, seed: int, index: int) -> Step:
        return practice_task(self.kinds[index % len(self.kinds)], seed, index)

    def key(self, seed: int = 0) -> Key:
        """The tasks differ for each learner, so only the misconceptions of a first few are listed."""
        tasks = [self.task(seed, index) for index in range(len(self.kinds))]
        return Key(None, [wrong for task in tasks for wrong in task.key().misconceptions])

    def start(self, seed: int) -> "PracticeTask":
        return PracticeTask(self, seed)

    def _check(self) -> None:
        whole_number(self.target, "target", 1, 100)
        if not listed(self.kinds, "kinds"):
            raise CardError(msg("Practice needs at least one kind of task."))
        for index in range(len(self.kinds)):
            self.task(0, index).check()


class PracticeTask(Task[Practice]):
    seeded = True

    def __init__(self, step: Practice, seed: int) -> None:
        super().__init__(step, seed)
        self.right = self.finished = 0
        self.made = 1
        self.missed: list[tuple[int, int]] = []
        """The index of each missed task, and how many tasks must be finished before it returns."""
        self._open(0, again=False)

    def act(self, action: Action) -> Any:
        if action.get("type") == "another":
            return self._another()
        if self.current.done:
            return None
        result = self.current.act(action)
        if self.current.done:
            self._count()
        return result

    def view(self) -> View:
        view = self.current.view()
        if view["stage"]:
            view["stage"]["key"] = f"{self.finished - self.current.done} {view['stage']['key']}"
        practice = {
            "text": self.step.text,
            "number": self.finished + (not self.current.done),
            "right": self.right,
            "target": self.step.target,
            "missed": len(self.missed),
            "again": self.again,
        }
        return {**view, "title": self.step.title, "practice": practice}

    def report(self) -> dict[str, Any]:
        return {**super().report(), "right": self.right}

    def save(self) -> dict[str, Any]:
        return {
            **super().save(),
            "index": self.index,
            "again": self.again,
            "task": self.current.save(),
            "made": self.made,
            "finished": self.finished,
            "right": self.right,
            "passed": self.done,
            "missed": [{"index": index, "due": due} for index, due in self.missed],
            "wrong": self.wrong,
        }

    def restore(self, saved: dict[str, Any]) -> None:
        """The counts are taken on trust, since they unlock no answer. The open task is judged again."""
        self.made, self.finished, self.right, self.hints_taken, index = (
            read_int(saved, name, 0, MAX_TASKS) for name in ("made", "finished", "right", "hints", "index")
        )
        self.missed = [
            (read_int(entry, "index", 0, MAX_TASKS), read_int(entry, "due", 0, MAX_TASKS))
            for entry in read_list(saved, "missed", MAX_MISSED)
        ]
        self.wrong = [read_str({"wrong": title}, "wrong") for title in read_list(saved, "wrong", MAX_WRONG)]
        self.done = read_bool(saved, "passed")
        self._open(index, again=read_bool(saved, "again"))
        try:
            self.current.restore(read_dict(saved, "task"))
        except CardError:
            self._open(index, again=self.again)

    def _open(self, index: int, *, again: bool) -> None:
        self.index, self.again = index, again
        self.current = self.step.task(self.seed, index).start(self.seed)

    def _count(self) -> None:
        self.finished += 1
        self.hints_taken += self.current.hints_taken
        if self.current.wrong:
            self.missed = [*self.missed, (self.index, self.finished + GAP)][-MAX_MISSED:]
            self._note_wrong(str(self.current.step.title)[:200], "")
        else:
            self.right += 1
        self.done = self.done or (self.right >= self.step.target and not self.missed)

    def _another(self) -> None:
        if not self.current.done:
            return
        if self.missed and (self.missed[0][1] <= self.finished or self.right >= self.step.target):
            self._open(self.missed.pop(0)[0], again=True)
        else:
            self._open(self.made, again=False)
            self.made += 1
