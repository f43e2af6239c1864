"""Results that learners hand in where there is no class server: result codes and homework files."""

import re
from functools import cache, partial
from pathlib import Path
from typing import Any

from cardengine import CardError, msg
from cardengine.errors import located
from cardengine.records import parse_json
from cardwidgets.activities import read_dict, read_int, read_str
from cardwidgets.activities.lessons.codes import read_code
from cardwidgets.activities.results.report import Report
from cardwidgets.activities.results.symbols import split_codes
from cardwidgets.classroom.entries import MAX_FULL_NAME, Entry, checked_report, plain, reach, read_text
from cardwidgets.classroom.people import folded
from cardwidgets.classroom.room import MAX_ENTRY_BYTES, Room, entry_id
from cardwidgets.course import lesson_ids, load_lesson

MAX_CODES = 1000
HOMEWORK_FORMAT = 1
_LIKE_A_CODE = re.compile(r"\bcw|\w{3,}-\w{3,}-\w{3,}-", re.IGNORECASE)


def add_codes(room: Room, text: str, folder: Path | None = None) -> dict[str, Any]:
    """Of a learner's codes, the one that has got furthest counts."""
    pasted = []
    for number, line in enumerate(text.splitlines(), start=1):
        for code in split_codes(line):
            pasted += [(number, code)] * bool(_LIKE_A_CODE.search(code) or code != line)
            if len(pasted) > MAX_CODES:
                raise CardError(msg("Paste at most {most:,} codes at a time.", most=MAX_CODES))
    if not pasted:
        raise CardError(msg("There is no result code there. A code starts with CW."))
    ids, load = lesson_ids(folder), cache(partial(load_lesson, folder=folder))
    known = {entry.id: entry for entry in room.shown}
    counts = {"added": 0, "updated": 0, "repeated": 0}
    refused, lesson = [], None
    for number, code in pasted:
        try:
            learner, report = read_code(code, ids, load)
            report = checked_report(report)
        except CardError as error:
            refused.append({"line": number, "text": plain(code, 200), "why": error.text})
            continue
        name, lesson = entry_id(learner, report["lesson"]), report["lesson"]
        before = known[name].reports[lesson] if name in known else None
        counts[news := _news(before, report)] += 1
        if news != "repeated":
            known[name] = Entry(name, "code", reports={lesson: report})
    room.put(list(known.values()))
    return {**counts, "refused": refused, "lesson": lesson}


def is_homework(data: bytes) -> bool:
    """A table never starts with a brace, in any encoding."""
    return data[:200].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{")


def add_homework(room: Room, file_name: str, data: bytes) -> dict[str, Any]:
    """Of a learner's files for one lesson, the one that has got furthest counts."""
    with located(file_name):
        name, browser, report = _read_homework(data)
        key, lesson = entry_id("homework", folded(name), browser), report["lesson"]
        known = room.entries.get(key)
        reports = known.reports if known else {}
        if (news := _news(reports.get(lesson), report)) != "repeated":
            room.put([Entry(key, "homework", name, reports=reports | {lesson: report})])
    said = []
    namesakes = [each for each in room.shown if each.kind == "homework" and folded(each.name) == folded(name)]
    if not known and len(namesakes) > 1:
        said.append(msg("{file}: Another browser handed in work under the same name.", file=file_name))
    return {"homework": news, "lesson": lesson, "said": said}


def _read_homework(data: bytes) -> tuple[str, str, Report]:
    if len(data) > MAX_ENTRY_BYTES:
        raise CardError(msg("It is too large: the limit is {most:,} bytes.", most=MAX_ENTRY_BYTES))
    try:
        handed = parse_json(data)
        version = read_int(handed, "homework", 1, 1000)
    except CardError:
        raise CardError(msg("It is not a homework file, or only part of it arrived.")) from None
    if version > HOMEWORK_FORMAT:
        raise CardError(msg("It was saved by a newer version of cardwidgets."))
    if not (name := read_text(handed, "name", MAX_FULL_NAME)):
        raise CardError(msg("It has no learner’s name."))
    report = checked_report({**read_dict(handed, "report"), "help": False, "since": 0, "page": ""})
    return name, read_str(handed, "browser"), report


def _news(before: Report | None, report: Report) -> str:
    if before is None:
        return "added"
    is_rewritten = reach(report) == reach(before) and report["sent"] > before["sent"]
    return "updated" if reach(report) > reach(before) or is_rewritten else "repeated"
