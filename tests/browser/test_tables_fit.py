"""No table's words spill out of their buttons or off a small phone, in any language."""

import pytest
from playwright.sync_api import expect

from cardwidgets.languages import LANGUAGES
from tests.support.browser import settle

SPILLING = """() => [...document.querySelectorAll(".cw-widget :is(button, h2, strong, p)")]
  .filter((element) => element.checkVisibility() && !element.closest(".cw-sr"))
  .filter((element) => element.scrollWidth > element.clientWidth + 1 && element.matches(".cw-button")
    || element.getBoundingClientRect().right > innerWidth)
  .map((element) => element.textContent)"""
CHOOSE = """(language) => {
  localStorage.setItem("cardwidgets:preferences", JSON.stringify({ language }));
  dispatchEvent(new StorageEvent("storage", { key: "cardwidgets:preferences" }));
}"""


@pytest.mark.parametrize("name", ["play-war", "play-arneson", "play-split", "score-pad"])
def test_every_language_fits(page, site, name):
    site.open(page, name)
    for language in LANGUAGES:
        page.evaluate(CHOOSE, language)
        expect(page.locator(".cw-widget")).to_have_attribute("lang", language)
        settle(page)
        for width, height in [(360, 640), (1280, 720)]:
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate(SPILLING) == [], (language, width)
            assert page.evaluate("document.documentElement.scrollWidth") <= width, (language, width)
