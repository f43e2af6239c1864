"""The kernel's end of a class: the teacher's orders come in, and a report goes out.

The learner's page carries both, so a kernel needs no thread and no network. A class server signs its orders
with a secret that only it and its kernels know, so that a page cannot make up orders of its own.
"""

import hmac
import json
import os
from contextlib import suppress
from typing import Any, cast

from cardengine import CardError, msg
from cardengine.records import parse_json
from cardengine.rng import MAX_SEED, fresh_seed
from cardwidgets.activities.fields import read_bool, read_dict, read_int, read_list, read_str
from cardwidgets.activities.results.report import Report, lab_report, lesson_report
from cardwidgets.activities.session import Message, Session

SECRET_VARIABLE = "CARDWIDGETS_CLASS_SECRET"
_LONGEST_ORDERS = 200_000


def sealed(orders: dict[str, Any], secret: str) -> dict[str, str]:
    text = json.dumps(orders)
    return {"text": text, "signature": _signature(text, secret)}


def _signature(text: str, secret: str) -> str:
    return hmac.new(secret.encode(), ascii(text).encode(), "sha256").hexdigest()


class ClassLink:
    """Answers a page's `class` requests. It knows activities by what they can do, and so imports none."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._is_lesson = hasattr(session.activity, "supervised")
        self._is_table = hasattr(session.activity, "deal")
        self._is_lab = hasattr(session.activity, "experiments")
        self._activity = cast(Any, session.activity)
        self._secret = os.environ.get(SECRET_VARIABLE)
        if self._secret and self._is_lesson:
            self._activity.supervised = True

    def handle(self, request: Message) -> Message:
        """The page sets `move` and `deal` for orders that it has not yet followed."""
        changed = False
        if envelope := read_dict(request, "orders", default=None):
            self._follow(self._opened(envelope), request)
            changed = self._session.notice_change()
        return {"report": self._report(), **(self._session.state() if changed else {})}

    def _report(self) -> Report | None:
        if self._is_lesson:
            return lesson_report(self._activity)
        return lab_report(self._activity) if self._is_lab else None

    def _opened(self, envelope: Message) -> Any:
        text = read_str(envelope, "text", _LONGEST_ORDERS)
        signature = read_str(envelope, "signature", default="").encode(errors="replace")
        if self._secret and not hmac.compare_digest(signature, _signature(text, self._secret).encode()):
            raise CardError(msg("In a class, only the teacher can do that."))
        return parse_json(text)

    def _follow(self, orders: Message, request: Message) -> None:
        if read_bool(request, "deal", default=False) and (deal := read_dict(orders, "deal", default=None)):
            self._deal(read_int(deal, "seed", 0, MAX_SEED), read_bool(deal, "same"))
        if self._is_table and read_bool(orders, "paused", default=False):
            self._activity.pause()
        if self._is_lesson:
            self._steer(orders, request)

    def _deal(self, seed: int, same: bool) -> None:
        activity = self._activity
        if self._is_table:
            if same and activity.game.seed != seed:
                activity.deal(seed)
        elif (self._is_lesson or self._is_lab) and same != (activity.seed == seed):
            seed = seed if same else fresh_seed()
            if self._is_lesson:
                activity.use_seed(seed)
            else:
                # A lab that was built without the seed control keeps its own.
                with suppress(CardError):
                    activity.act({"type": "seed", "seed": seed})

    def _steer(self, orders: Message, request: Message) -> None:
        lesson = self._activity
        if read_bool(orders, "teacher", default=False):
            lesson.supervised = False
        opened = read_list(read_dict(orders, "opened", default={}), lesson.plan.id, default=[])
        here = lesson.current
        for step in lesson.plan.steps:
            if step.id in opened:
                lesson.go_to(step.id)
        lesson.current = here
        # A new kernel restores only steps that the learner has earned, so the page says where it was.
        step = read_str(request, "resume", 1000, default=None)
        sent = read_dict(orders, "sent", default={})
        if read_bool(request, "move", default=False) and sent.get("lesson") == lesson.plan.id:
            step = sent.get("step") or step
        with suppress(CardError):
            lesson.on_go({"step": step})
