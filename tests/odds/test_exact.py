from collections import Counter
from fractions import Fraction
from itertools import permutations, product

import icepool
import pytest

from cardengine import DECK, CardError, odds, parse_cards
from cardengine.odds import enumeration

TWINS = parse_cards("2C 2C 2H 3H 3H 3H 9S")


def flush(cards):
    return len({card.suit for card in cards}) == 1


def total(cards):
    return sum(card.rank for card in cards)


def test_a_flush_in_five_cards_with_progress():
    steps = []
    result = odds.exact(flush, draws=5, progress=lambda *step: steps.append(step))
    assert (result[True], result.counts[True]) == (Fraction(33, 16660), 5148)
    assert len(steps) > 10
    assert steps[-1] == (2_598_960, 2_598_960)


@pytest.mark.parametrize("few", [0, 150_000])
@pytest.mark.parametrize("replace", [False, True])
@pytest.mark.parametrize("function", [total, flush, lambda cards: cards[0].rank - cards[-1].rank])
def test_twins_order_and_conditions_agree_with_every_deal(function, replace, few, monkeypatch):
    monkeypatch.setattr(enumeration, "_FEW_CASES", few)
    monkeypatch.setattr(enumeration, "_PROBED_CARDS", 400)
    deals = product(TWINS, repeat=4) if replace else permutations(TWINS, 4)
    counts = Counter(function(cards) for cards in deals if "3H" in cards)
    result = odds.exact(function, deck=TWINS, draws=4, replace=replace, given=lambda cards: "3H" in cards)
    assert result.chances == {outcome: Fraction(ways, counts.total()) for outcome, ways in counts.items()}


def test_an_order_that_matters_only_for_a_rare_hand_is_noticed(monkeypatch):
    monkeypatch.setattr(enumeration, "_PROBED_CARDS", 0)
    result = odds.exact(lambda cards: cards == DECK[:4], deck=DECK[:22], draws=4)
    assert result[True] == Fraction(1, 22 * 21 * 20 * 19)


def test_nearly_the_whole_deck_and_a_long_run_of_a_small_one():
    assert odds.exact(lambda cards: "AS" in cards, draws=50)[False] == Fraction(1, 26)
    assert odds.exact(flush, deck="2C 2H", draws=200, replace=True)[True] == Fraction(1, 2**199)


def test_what_is_never_returned_has_no_chance_but_a_slip_is_refused():
    assert odds.exact(lambda cards: False)[True] == odds.exact(total, deck="split")[99] == 0
    with pytest.raises(CardError, match="no outcome called '4'"):
        odds.exact(total)["4"]


@pytest.mark.parametrize(
    ("function", "options", "message"),
    [
        (flush, {"draws": 7}, "There are 133,784,560 different draws, and the limit is 25,000,000"),
        (flush, {"draws": 200, "replace": True}, r"about 10\^53 different draws"),
        (lambda cards: cards[0], {"draws": 5}, "order of the cards matters"),
        (lambda cards: 1 / (cards[1].rank - 3), {}, r"cards 2C 3C \(ZeroDivisionError"),
        (list, {}, "An outcome must be"),
        (flush, {"given": lambda cards: False}, "No draw meets"),
        (flush, {"given": "aces > 1"}, "given must be a function"),
        (flush, {"deck": "2C 3C", "draws": 3}, "too small"),
    ],
)
def test_refusals(function, options, message):
    with pytest.raises(CardError, match=message):
        odds.exact(function, **options)


def test_the_counted_questions_agree_with_icepool():
    def chances(die):
        return {str(outcome): die.probability(outcome) for outcome in die}

    assert odds.hand().chances == chances((icepool.Deck(range(13), times=8).deal(9) // 2).size())
    assert odds.aces().chances == chances(icepool.Deck({0: 48, 1: 4}).deal(26).sum())
