import contextlib
import json

import pytest

from cardwidgets.hosting.channels import read_frame
from cardwidgets.hosting.messages import MAX_MESSAGE_BYTES, Allowance, may_reach_kernel, may_reach_page
from tests.support.damage import damaged_data, damaged_text
from tests.support.visitor import Visitor

HEADER = {"msg_type": "comm_msg", "version": "5.3"}
UPDATE = {"comm_id": "a", "data": {"method": "update", "state": {"value": 3}, "buffer_paths": [["image"]]}}


def encoded(*parts):
    return [json.dumps(part).encode() for part in parts]


def test_damaged_messages_pass_only_if_they_are_still_widget_traffic():
    verdicts = set()
    for message in damaged_data([HEADER, {}, {}, UPDATE]):
        verdicts.add(passed := may_reach_kernel("shell", encoded(*message)))
        if passed:
            assert (message[0]["msg_type"], message[3]["data"]["method"]) == ("comm_msg", "update")
    assert verdicts == {True, False}


def test_damaged_frames_are_read_or_dropped():
    _, frame = Visitor("").frame("comm_msg", UPDATE)
    verdicts = set()
    for damaged in [*damaged_text(frame), b"\xff" * 8, "text"]:
        with contextlib.suppress(ValueError):
            verdicts.add(may_reach_kernel(*read_frame(damaged)))
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    ("kind", "content", "passes"),
    [
        ("comm_msg", {}, True),
        ("stream", {"name": "stdout"}, True),
        ("stream", {"name": "stderr"}, False),
        ("error", {}, False),
        ("execute_input", {}, False),
    ],
)
def test_what_a_kernel_may_tell_a_page(kind, content, passes):
    assert may_reach_page(*encoded({"msg_type": kind}, content)) is passes


@pytest.mark.parametrize(("size", "burst"), [(100, 2000), (MAX_MESSAGE_BYTES, 4)])
def test_a_flood_uses_up_the_allowance_and_time_restores_it(size, burst):
    now = 0.0
    allowance = Allowance(lambda: now)
    assert sum(allowance.spend(size) for _ in range(burst * 2)) == pytest.approx(burst, abs=1)
    now = 9.0
    assert allowance.spend(size)
