"""Sentences that keep their template and values apart, so that they can be translated when shown."""

from collections.abc import Mapping
from typing import Protocol


class Translations(Protocol):
    """The part of `gettext.NullTranslations` that a Text needs."""

    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...


class Text:
    """A sentence. `str()` gives it in English. A value may be another Text, or a list to join by commas."""

    __slots__ = ("plural_template", "template", "values")

    def __init__(
        self, template: str, values: Mapping[str, object], plural_template: str | None = None
    ) -> None:
        self.template = template
        self.values = values
        self.plural_template = plural_template

    def render(self, translations: Translations | None = None) -> str:
        template = self.template
        count = self.values.get("n")
        if self.plural_template is not None and isinstance(count, int):
            if translations:
                template = translations.ngettext(template, self.plural_template, count)
            elif count != 1:
                template = self.plural_template
        elif translations:
            template = translations.gettext(template)
        return template.format_map({name: _fill(value, translations) for name, value in self.values.items()})

    def __str__(self) -> str:
        return self.render()

    def __repr__(self) -> str:
        return f"Text({self.render()!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Text) and self.render() == other.render()

    def __hash__(self) -> int:
        return hash(self.render())


def _fill(value: object, translations: Translations | None) -> object:
    if isinstance(value, Text):
        return value.render(translations)
    if isinstance(value, list | tuple):
        return ", ".join(str(_fill(item, translations)) for item in value)
    return value


def msg(template: str, /, **values: object) -> Text:
    """A translatable sentence: `msg("Seat {seat} wins.", seat=1)`."""
    return Text(template, values)


def verbatim(value: object) -> Text:
    """Somebody's own word, which is the same in every language."""
    return Text("{value}", {"value": str(value)})


def plural(one: str, many: str, n: int, /, **values: object) -> Text:
    """A translatable sentence whose form depends on a count, which it may show as `{n}`."""
    return Text(one, {**values, "n": int(n)}, many)
