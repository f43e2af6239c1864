"""A finished save and a result code of each released lesson open whole."""

import pytest

from cardwidgets import Lesson
from cardwidgets.activities.lessons.codes import read_code
from cardwidgets.course import lesson_ids, load_lesson
from tests.support.released import captured

PAGES = captured("pages")
RESULTS = captured("results")


def facts(report, released):
    """What a report says of the steps that the release had."""
    steps = {step["id"]: step for step in report["steps"]}
    return [
        {
            "id": step["id"],
            "done": step["done"],
            "wrong": len(step["wrong"]),
            "prediction": (step.get("prediction") or {}).get("value"),
            "tallies": [[each["key"], float(each["hits"]), each["of"]] for each in step.get("tallies", [])],
        }
        for step in (steps[each["id"]] for each in released)
    ]


@pytest.mark.parametrize("name", RESULTS)
def test_a_finished_save_stays_finished(name):
    lesson, was = Lesson(name), RESULTS[name]["in_save"]
    lesson.activity.restore(PAGES[name]["saved"])
    assert facts(lesson.report(), was) == was
    assert lesson.report()["current"] is None


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_code_says_what_it_said(name):
    was = RESULTS[name]
    result = read_code(was["code"], lesson_ids(), load_lesson)
    assert (result.learner, result.report["lesson"]) == (was["learner"], name)
    assert facts(result.report, was["in_code"]) == was["in_code"]
