"""A seed gives the same game in every release. If a vector here fails, the code is wrong, not the vector."""

import json
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest

from cardengine import War
from cardengine.deals import shuffled_split_deal, shuffled_war_deal
from cardengine.rng import Rng, Stream

VECTORS = json.loads((Path(__file__).parents[1] / "samples" / "seeds.json").read_text(encoding="utf-8"))


def test_the_generator_is_splitmix64():
    rng = Rng(0, Stream.DEAL)
    rng.state = 1234567
    assert [rng.word() for _ in range(3)] == [6457827717110365317, 3203168211198807973, 9817491932198370423]


@pytest.mark.parametrize("seed", [int(seed) for seed in VECTORS])
def test_pinned_vectors(seed):
    words, coins, war = Rng(seed, Stream.DEAL), Rng(seed, Stream.PICKUP), War(seed)
    war.finish()
    assert VECTORS[str(seed)] == {
        "words": [f"{words.word():016x}" for _ in range(3)],
        "coins": "".join(str(coins.coin()) for _ in range(70)),
        "war_piles": [" ".join(pile) for pile in shuffled_war_deal(seed)["piles"]],
        "war_result": war.summary(),
        "split_first_hands": [
            " ".join(shuffled_split_deal(seed, index, 3)["hands"][0]) for index in range(3)
        ],
    }


def test_neighbouring_seeds_deal_unrelated_games():
    piles = [shuffled_war_deal(seed)["piles"][0] for seed in range(2001)]
    in_same_place = sum(a == b for one, other in pairwise(piles) for a, b in zip(one, other, strict=True))
    assert in_same_place == pytest.approx(2000 * 26 / 52, abs=4 * 32)


def test_no_two_streams_share_numbers():
    streams = [Rng(seed, stream, index) for seed in range(20) for stream in Stream for index in range(3)]
    words = [rng.word() for rng in streams for _ in range(50)]
    assert len(set(words)) == len(words)


@pytest.mark.parametrize(("items", "orders"), [("ab", 2), ("abcd", 24)])
def test_every_order_is_equally_likely(items, orders):
    rng = Rng(1, Stream.PICKUP)
    counts = Counter("".join(rng.shuffled(items)) for _ in range(1000 * orders))
    assert len(counts) == orders
    assert all(abs(count - 1000) < 4 * 32 for count in counts.values())


def test_staging_a_seeds_own_deal_gives_the_same_game():
    dealt, staged = War(5), War(5, deals=[shuffled_war_deal(5)])
    dealt.finish()
    staged.finish()
    assert staged.view() == dealt.view()
