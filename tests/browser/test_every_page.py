"""Every page, as it opens: axe in light and dark, a small phone, 200% zoom, and overflow in each language.

The tests that play each table and finish each lesson run axe again in mid-game.
"""

import re

import pytest
from playwright.sync_api import expect

from cardengine import msg
from cardwidgets.catalogue import read_catalogue
from cardwidgets.languages import LANGUAGES, render
from cardwidgets.teaching.pages import contents
from tests.support.browser import DESKTOP, assert_accessible, layout_faults, overflow_faults, speak
from tests.support.journeys import flip

# 200% zoom leaves a projector's window half as many pixels each way.
SMALL_SCREENS = [{"width": 360, "height": 740}, {"width": 640, "height": 360}]
PRINTED_PAGES = {"guide": 1, "worksheet": 2, "print-halves": 5, "print-tally": 2, "rules-split": 2}


def check(page):
    assert_accessible(page)
    faults = []
    for language in LANGUAGES:
        speak(page, language)
        for size in [DESKTOP, *SMALL_SCREENS]:
            page.set_viewport_size(size)
            found = overflow_faults(page) + (layout_faults(page) if size != DESKTOP else [])
            faults += [f"{language} at {size['width']}: {fault}" for fault in found]
    assert not faults, "\n".join(faults)


def open_sheet(page, server, name, query=""):
    page.goto(f"{server.url}teach/{name}{query}")
    page.locator(".sheet[data-state=ready]").wait_for()


def sheets_of_paper(page):
    return {len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) for paper in ("A4", "Letter")}


@pytest.mark.parametrize("path", ["", "teach/teachers", "nowhere"])
def test_the_index_the_teachers_page_and_a_notice(page, problems, server, path):
    problems.allow("404.*nowhere")
    page.goto(server.url + path)
    page.get_by_role("banner").get_by_role("button").wait_for()
    check(page)


def test_words_that_stick_out_of_a_button_are_found(page):
    page.set_content("<button style='width: 40px'>Referencia</button><button>Fits</button>")
    assert [fault.split(": ")[1] for fault in overflow_faults(page)] == ["Referencia ()"]


@pytest.mark.parametrize("entry", read_catalogue(), ids=lambda entry: entry.id)
def test_a_table_lesson_or_tool(page, site, entry):
    site.open(page, entry.id)
    check(page)


@pytest.mark.parametrize("name", contents())
def test_a_teachers_page_on_screen_and_on_paper(page, server, name):
    open_sheet(page, server, name)
    assert sheets_of_paper(page) == {PRINTED_PAGES.get(name) or PRINTED_PAGES.get(name.split("-")[0], 1)}
    for key in page.locator(".sheet-key summary").all():
        key.click()
    check(page)


def test_cards_print_face_up_and_there_are_two_of_each_half(page, server):
    page.emulate_media(media="print")
    open_sheet(page, server, "worksheet-chance")
    assert page.locator(".cw-front:visible").count() > 20
    expect(page.locator(".cw-back:visible")).to_have_count(0)
    open_sheet(page, server, "print-halves")
    halves = page.locator("[data-card]").evaluate_all("(all) => all.map((each) => each.dataset.card)")
    assert (len(halves), len(set(halves))) == (104, 52)


@pytest.mark.also_static
def test_the_language_changes_in_mid_game_and_says_who_translated_it(page, site):
    site.open(page, "play-war", seed=7)
    english = flip(page)
    page.get_by_role("button", name="Settings").click()
    for language in ("es", "tl", "ha"):
        page.get_by_role("dialog").get_by_role("combobox").first.select_option(language)
        note = render(msg("A model made this translation. It may have mistakes."), language)
        expect(page.get_by_role("dialog")).to_contain_text(note)
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name=render(msg("Flip"), "ha"), exact=True)).to_be_visible()
    expect(page.locator("html")).to_have_attribute("lang", "ha")
    expect(page.locator(".cw-game")).to_have_attribute("data-moves", "1")
    expect(page.get_by_role("status")).not_to_have_text(english, use_inner_text=True)
