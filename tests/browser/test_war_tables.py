"""War and Arneson's War, played in Chromium through the real server."""

import json
import re

import psutil
from playwright.sync_api import expect

from cardengine import War, load
from tests.support.browser import PHONE, assert_accessible, settle, wait_ready

A_WAR = json.dumps([{"piles": ["7H 9C KD 2C 3C 4C 5C AS AD AC", "7S 9D QD 8D 3D 4D 5D 6S"]}])


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(page, name):
    button(page, name).click()
    settle(page)


def expect_moves(page, count):
    settle(page)
    expect(page.locator(".cw-game")).to_have_attribute("data-moves", str(count))


def is_over(page):
    settle(page)
    return page.locator(".cw-game").get_attribute("data-over") == "true"


def test_war_is_played_to_its_end_by_keyboard(page, site):
    game = War(2, wars_to_win=1)
    game.finish()
    site.open(page, "play-war", seed=2, wars_to_win=1)
    expect(button(page, "Flip")).to_be_in_viewport(ratio=1)
    button(page, "Flip").focus()
    for _ in range(game.move_count - 1):
        page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("War!")
    press(page, "Odds")
    expect(page.get_by_role("group", name="Odds")).to_contain_text("%")
    assert_accessible(page)
    button(page, "Flip").focus()
    page.keyboard.press("Space")
    expect(page.get_by_role("status")).to_contain_text(f"Seat {game.winner} has won 1 war, and so the game.")
    expect(page.get_by_role("group", name=f"Cards laid by seat {game.winner}")).to_contain_text(
        "Takes 10 cards"
    )
    expect(button(page, "Flip")).to_be_focused()
    expect(button(page, "Flip")).to_be_disabled()


def test_war_keeps_every_click_in_mid_animation_and_survives_a_reload_and_a_lost_kernel(
    page, site, server, problems
):
    page.emulate_media(reduced_motion="no-preference")
    site.open_code(
        page, "import os; print(f'pid {os.getpid()}')", "from cardwidgets import WarTable; WarTable(7)"
    )
    press(page, "Next war")
    expect_moves(page, 16)
    button(page, "Flip").click()
    expect(
        page.get_by_role("group", name="Cards laid by seat 1").get_by_label("face-down card")
    ).not_to_have_count(0)
    button(page, "Flip").dblclick()
    expect_moves(page, 19)
    button(page, "Next war").dblclick()
    settle(page)
    expect(page.locator(".cw-duel")).to_contain_text("Wars: 2")
    press(page, "Step back")
    told = page.get_by_role("status").inner_text()
    site.reload(page)
    expect(page.get_by_role("status")).to_have_text(told, use_inner_text=True)

    problems.allow("(?i)kernel|websocket|404")
    pid = int(page.get_by_text(re.compile(r"^pid \d+")).inner_text().split()[1])
    assert pid in server.kernel_pids()
    psutil.Process(pid).kill()
    with page.expect_navigation():
        button(page, "Resume").click()
    wait_ready(page)
    expect(page.get_by_role("status")).to_have_text(told, use_inner_text=True)
    press(page, "Flip")
    expect(page.get_by_role("status")).to_contain_text("War!")


def test_war_is_set_up_autoplayed_saved_and_opened_by_mouse(page, site, tmp_path):
    site.open(page, "play-war")
    press(page, "House rules")
    expect(page.get_by_label("Won cards go under the pile")).to_have_accessible_description("Our ruling")
    page.get_by_label("Won cards go under the pile").select_option("seat_order")
    page.get_by_label("Seed").fill("seven")
    press(page, "Start this game")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("The seed must be a whole number")
    assert_accessible(page, "dialog")
    page.get_by_label("Seed").fill("7")
    press(page, "Start this game")
    press(page, "Share")
    expect(page.get_by_label("Link")).to_have_value(site.url("play-war", seed=7, pickup="seat_order"))
    page.keyboard.press("Escape")

    page.get_by_label("Speed").select_option("Fast")
    button(page, "Autoplay").click()
    expect(page.locator(".cw-duel")).not_to_have_attribute("data-battles", re.compile(r"^[0-2]$"))
    press(page, "Pause")
    press(page, "Finish")
    expect(page.get_by_role("figure")).to_contain_text("A loop of 52 battles")
    expect(page.locator(".cw-piles-loop")).to_be_visible()
    with page.expect_download() as download:
        press(page, "Save")
    download.value.save_as(saved := tmp_path / download.value.suggested_filename)
    assert load(saved).reason == "endless"

    press(page, "Stack the deck")
    for seat in ("Seat 1", "Seat 2"):
        button(page.get_by_role("dialog").get_by_role("group", name=seat), "Q").click()
    press(page, "Start this game")
    press(page, "Flip")
    expect(page.get_by_role("status").get_by_label("queen of spades")).to_be_visible()

    (bad := tmp_path / "notes.json").write_text("<b>not a game</b>")
    for file, moves in [(bad, 1), (saved, load(saved).move_count)]:
        with page.expect_file_chooser() as chooser:
            button(page, "Open").click()
        chooser.value.set_files(file)
        if file == bad:
            expect(page.get_by_role("alert")).to_contain_text("notes.json: This is not a game record")
        expect_moves(page, moves)


def test_arneson_is_played_to_its_end_by_touch_on_a_phone(new_page, site):
    page = new_page(has_touch=True, viewport=PHONE | {"width": 360})
    site.open(page, "play-arneson", seed=1, deals=A_WAR)
    expect(button(page, "Play seven of hearts")).to_be_in_viewport(ratio=1)
    button(page, "Play seven of hearts").tap()
    expect_moves(page, 2)
    button(page, "Play king of diamonds").tap()
    losers_side = page.get_by_role("group", name="Cards laid by seat 2")
    expect(losers_side).to_contain_text("Gets the tied pair")
    expect(losers_side.get_by_label("seven of hearts")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert_accessible(page)
    while not is_over(page):
        page.get_by_role("button", name=re.compile("^Play ")).last.tap()
    expect(page.locator(".cw-duel-banner")).to_have_text("Seat 1 wins!")


def test_two_people_share_a_screen_with_their_choices_hidden(page, site):
    page.emulate_media(reduced_motion="no-preference")
    site.open(page, "play-arneson", seed=1, deals=A_WAR, wars_to_win=1)
    press(page, "Players and rules")
    page.get_by_role("combobox", name="Seat 2").select_option("A person")
    page.get_by_label("Seed").fill("1")
    press(page, "Start this game")
    button(page, "Show my cards").dblclick()
    expect_moves(page, 0)
    button(page, "Play seven of hearts").dblclick()
    expect_moves(page, 1)
    expect(page.get_by_text("Pass the screen to seat 2")).to_be_visible()
    expect(page.locator("[data-card]")).to_have_count(0)
    # From here the keyboard alone will do: focus goes from the cover to the lowest card and back.
    while not is_over(page):
        page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Seat 2 has won 1 war")
