"""The shipped lessons. Each is a module here with a TITLE and STEPS, named after its id."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from cardengine import CardError, msg
from cardengine.errors import quoted
from cardwidgets.activities.lessons import Plan
from cardwidgets.activities.lessons.step import already_checked


def lesson_ids() -> list[str]:
    modules = [module.name for module in iter_modules(__path__) if not module.ispkg]
    return sorted(name.replace("_", "-") for name in modules if not name.startswith("_"))


@cache
def load_lesson(lesson_id: str) -> Plan:
    if lesson_id not in (known := lesson_ids()):
        raise CardError(
            msg("There is no lesson {name}. Choose from: {names}.", name=quoted(lesson_id), names=known)
        )
    with already_checked():
        module = import_module(f"{__name__}.{lesson_id.replace('-', '_')}")
    return Plan(lesson_id, module.TITLE, module.STEPS)
