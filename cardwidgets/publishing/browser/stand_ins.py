"""The little of anywidget and traitlets that our widgets use."""

from collections.abc import Callable
from typing import Any


class Change(dict[str, Any]):
    """What an observer is given: `change.new` or `change["new"]`."""

    __getattr__ = dict.get


class Int:
    """A number that tells its widget's observers when it changes."""

    def __init__(self, default: int) -> None:
        self._default = default

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, widget: "AnyWidget | None", owner: type) -> Any:
        return self if widget is None else vars(widget).get(self._name, self._default)

    def __set__(self, widget: "AnyWidget", new: int) -> None:
        old, vars(widget)[self._name] = getattr(widget, self._name), new
        for observer in widget.observers if new != old else ():
            observer(Change(name=self._name, old=old, new=new, owner=widget, type="change"))


class AnyWidget:
    """Its messages go to `post`, once a cell has shown it."""

    def __init__(self) -> None:
        self.observers: list[Callable[[Change], object]] = []
        self.post: Callable[[object], None] = lambda content: None

    def on_msg(self, listener: Callable[[object, object, object], None]) -> None:
        self.listener = listener

    def send(self, content: object) -> None:
        self.post(content)

    def observe(self, observer: Callable[[Change], object], names: object = "revision") -> None:
        self.observers.append(observer)

    def close(self) -> None:
        self.post = lambda content: None
