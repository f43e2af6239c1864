"""The teacher's classes: naming, reopening and deleting them, and the list of who is in one."""

from typing import Any

from cardengine import CardError, msg
from cardengine.errors import quoted
from cardwidgets.activities import read_bool, read_choice, read_str
from cardwidgets.classroom.door import Door, Feature, Message
from cardwidgets.classroom.entries import read_text
from cardwidgets.classroom.room import Room

MAX_CLASS_NAME = 40


def class_view(room: Room) -> dict[str, Any]:
    """The board's part. The class that is open comes first, and then the others from the newest."""
    labels = [*room.store.classes().items()][::-1]
    labels.sort(key=lambda each: each[0] != room.id)
    return {
        "classes": [{"id": class_id, "label": str(label), **label._asdict()} for class_id, label in labels],
        "listed": sum(person.listed for person in room.people.values()),
    }


def _chosen(door: Door, order: Message) -> str:
    return read_choice(order, "class", door.room.store.classes())


def _free_name(door: Door, order: Message, own: str = "") -> str:
    name = read_text(order, "name", MAX_CLASS_NAME)
    others = (label.name for class_id, label in door.room.store.classes().items() if class_id != own)
    if name and name.casefold() in map(str.casefold, others):
        raise CardError(msg("There is a class called {name} already.", name=quoted(name)))
    return name


def _rename(door: Door, order: Message) -> None:
    class_id = _chosen(door, order)
    door.room.store.rename_class(class_id, _free_name(door, order, class_id))


def _delete_learner(door: Door, order: Message) -> None:
    keep = read_bool(order, "keep_on_list", default=False)
    door.room.remove(read_str(order, "learner"), keep_on_list=keep)


FEATURE = Feature(
    commands={
        "new-class": lambda door, order: door.room.new_class(_free_name(door, order)),
        "open-class": lambda door, order: door.room.open_class(_chosen(door, order)),
        "rename-class": _rename,
        "delete-class": lambda door, order: door.room.delete_class(_chosen(door, order)),
        "delete-learner": _delete_learner,
        "delete": lambda door, order: door.room.delete_everything(),
    },
)
