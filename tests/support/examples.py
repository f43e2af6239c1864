"""Runs the examples on a page of the manual."""

import doctest
import re

EXAMPLE = re.compile(r"^```(pycon|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def run_examples(page, examples):
    """`examples` are pairs of a language and code. Each sees the names that those before it made."""
    names = {"__name__": "example"}
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    for language, code in examples:
        if language == "python":
            exec(compile(code, page, "exec"), names)
        else:
            session = doctest.DocTestParser().get_doctest(code, names, page, page, 0)
            assert runner.run(session, clear_globs=False).failed == 0
            names = session.globs
