"""Cards and moves as people type them."""

import copy
import pickle

import pytest

from cardengine import Card, CardError, Match, msg, parse_cards, plural
from cardengine.moves import parse_move
from tests.support.damage import damaged_text, read_or_refuse


@pytest.mark.parametrize("typed", ["10H", "10h", "TH", "th", "10♥", "T♥\ufe0f", " 10 ♡ "])
def test_ways_to_write_a_card(typed):
    assert Card(typed) is Card("10H")


@pytest.mark.parametrize("typed", ["1H", "11H", "7", "H7", "7X", "", "7H7H", None, 7])
def test_what_is_no_card(typed):
    with pytest.raises(CardError, match="is not a card"):
        Card(typed)


def test_cards_sort_by_rank():
    assert sorted(parse_cards("as, 10 c; K♦\ufe0f 2h")) == ["2H", "10C", "KD", "AS"]


def test_cards_and_matches_keep_their_identity_when_copied():
    for item in (Card("7H"), Match("7H+7D")):
        assert pickle.loads(pickle.dumps(item)) is copy.deepcopy(item) is item


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("  FLIP ", "flip"),
        ("Play q♦\ufe0f", "play QD"),
        ("take   03", "take 3"),
        ("match th + 10d", "match 10D+10H"),
        ("upgrade 7♥\ufe0f  2 : 7s+7d", "upgrade 7H 2:7D+7S"),
        ("upgrade 10 h 2:10 s + 10 d", "upgrade 10H 2:10D+10S"),
        ("trade 7s + 7d\t2: kh+kc", "trade 7D+7S 2:KC+KH"),
    ],
)
def test_ways_to_write_a_move(typed, written):
    assert str(parse_move(typed)) == written


@pytest.mark.parametrize("sample", ["take 3", "upgrade 7H 2:7D+7S", "trade 10D+10S 2:KC+KH"])
def test_damaged_moves(sample):
    for move in read_or_refuse(parse_move, damaged_text(sample, 1000)):
        assert parse_move(str(move)) == move


def test_damaged_cards():
    for cards in read_or_refuse(parse_cards, damaged_text("7H 10C, Q♦", 1000)):
        assert parse_cards(" ".join(cards)) == cards


def test_text_is_translated_all_the_way_down_and_values_stay_text():
    class Shouting:
        def gettext(self, message):
            return message.replace("takes", "TAKES")

        def ngettext(self, singular, several, count):
            return (singular if count == 1 else several).replace("card", "CARD")

    text = msg("{who} takes {what}", who="{0}", what=[plural("{n} card", "{n} cards", n) for n in (1, 2)])
    assert str(text) == "{0} takes 1 card, 2 cards"
    assert text.render(Shouting()) == "{0} TAKES 1 CARD, 2 CARDs"
