"""Notebooks as a teacher would write or edit them."""

import base64
import json

import nbformat

from cardwidgets.catalogue import lessons_folder

OPENING = """\
from cardwidgets import Lesson
from cardwidgets.steps import Explain, LessonPlan, Number, Prediction, Question, Written

plan = LessonPlan("friday", "Friday")
"""
DOT = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)


def write_notebook(file, *code):
    cells = [nbformat.v4.new_markdown_cell("# Friday"), *map(nbformat.v4.new_code_cell, code)]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), file)
    return file


def edited_copy(folder, lesson, changes):
    notebook = json.loads((lessons_folder() / f"{lesson}.ipynb").read_bytes())
    for old, new in changes.items():
        cells = [cell for cell in notebook["cells"] if old in "".join(cell["source"])]
        assert cells, old
        for cell in cells:
            cell["source"] = "".join(cell["source"]).replace(old, new)
    (folder / f"{lesson}.ipynb").write_text(json.dumps(notebook))
