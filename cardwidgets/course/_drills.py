"""Practice for the probability lessons. Each function makes a fresh task from a stream of random numbers."""

from collections.abc import Sequence
from fractions import Fraction
from statistics import median

from cardengine import DECK, Text, msg, odds
from cardengine.matches import STRENGTHS, strength_of
from cardengine.rng import Rng
from cardwidgets.activities.lab import share_interval
from cardwidgets.activities.lab.stats import percent
from cardwidgets.activities.lessons import Cards, Halves, Number, Question, Step
from cardwidgets.course._figures import counted, even_ways, intervals, sequences, spread, two_way

AS_FRACTION = msg("Count the cases that you want, then all the cases. Type a fraction, such as 2/9.")


def _chance(title: Text, text: Text, ways: int, of: int, slips: Sequence[tuple[Fraction, Text]]) -> Number:
    """A slip that happens to give the right answer is no slip in this task."""
    answer = Fraction(ways, of)
    return Number(
        title,
        text,
        answer=answer,
        wrong={value: feedback for value, feedback in slips if value != answer},
        hints=[AS_FRACTION],
        explain=msg("The chance is {chance}.", chance=counted(ways, of)),
    )


def small_deck_tie(rng: Rng) -> Step:
    ranks, copies = 2 + rng.below(2), 2 + rng.below(3)
    deck = [card for card in DECK[-4 * ranks :] if card.order % 4 < copies]
    tie = odds.tie([card for card in DECK if card not in deck])
    slips = [
        (Fraction(1, ranks), msg("That would be right if the first card went back. It stays out.")),
        (Fraction(copies - 1, len(deck)), msg("The first card is out, so there is one card fewer to draw.")),
        (Fraction(copies, len(deck) - 1), msg("The first card cannot tie with itself.")),
    ]
    text = msg("Shuffle only these cards, and turn up two. What is the chance of a tie?")
    task = _chance(msg("A smaller deck"), text, tie.counts["tie"], tie.total, slips)
    return task.replace(show=Cards(deck))


def _next_ace(rng: Rng, put_back: bool) -> Step:
    aces, others = rng.below(3), 3 + rng.below(5)
    seen = rng.shuffled(rng.shuffled(DECK[-4:])[:aces] + rng.shuffled(DECK[:-4])[:others])
    fresh, used = odds.aces(cards=1), odds.aces(seen, cards=1)
    if put_back:
        text = msg("Each of these was put back and shuffled in. What is the chance of an ace next?")
        slips = [(used["1"], msg("These cards all went back, so the deck is whole again."))]
    else:
        text = msg("These cards were dealt and kept out. What is the chance of an ace next?")
        slips = [
            (fresh["1"], msg("That is the chance with a whole deck. These cards are out of it.")),
            (Fraction(4, used.total), msg("Look again: not all four aces are left.")),
            (Fraction(4 - aces, fresh.total), msg("The deck has fewer than 52 cards now.")),
        ]
    now = fresh if put_back else used
    return _chance(msg("An ace next?"), text, now.counts["1"], now.total, slips).replace(show=Cards(seen))


def ace_kept_out(rng: Rng) -> Step:
    return _next_ace(rng, put_back=False)


def ace_put_back(rng: Rng) -> Step:
    return _next_ace(rng, put_back=True)


def median_length(rng: Rng) -> Step:
    lengths = rng.shuffled([*rng.shuffled(range(40, 300, 10))[:4], 600 + 50 * rng.below(12)])
    answer = int(median(lengths))
    slips = {
        lengths[2]: msg("That is the middle of the list as it is written. Put the lengths in order first."),
        sum(lengths) // 5: msg("That is the mean. The median is the middle length, once they are in order."),
    }
    return Number(
        msg("Find the median"),
        msg("Five games took {lengths} battles. What is the median?", lengths=lengths),
        answer=answer,
        wrong={value: feedback for value, feedback in slips.items() if value != answer},
        hints=[msg("Write them from shortest to longest.")],
        explain=msg("In order: {lengths}. The middle one is {n}.", lengths=sorted(lengths), n=answer),
    )


def _read_table(rng: Rng, given_aces: bool) -> Step:
    won, lost, others_won, others_lost = (least + rng.below(6) for least in (16, 7, 26, 36))
    everyone = won + lost + others_won + others_lost
    if given_aces:
        text = msg("Pick one of these games in which Jo had 3 or 4 aces. What is the chance that Jo won it?")
        of, turned = won + lost, won + others_won
    else:
        text = msg("Pick one of these games that Jo won. What is the chance that Jo had 3 or 4 aces in it?")
        of, turned = won + others_won, won + lost
    slips = [
        (
            Fraction(won, turned),
            msg("That is the question the other way round. Which games do you pick from?"),
        ),
        (Fraction(won, everyone), msg("You pick from only some of the games, so divide by their total.")),
    ]
    table = two_way(
        msg("Jo's games (made up for practice)"),
        msg("Aces dealt"),
        msg("Result"),
        [msg("Won"), msg("Lost")],
        {msg("3 or 4"): (won, lost), msg("Fewer"): (others_won, others_lost)},
    )
    return _chance(msg("Read the table"), text, won, of, slips).replace(show=table)


def win_given_aces(rng: Rng) -> Step:
    return _read_table(rng, given_aces=True)


def aces_given_win(rng: Rng) -> Step:
    return _read_table(rng, given_aces=False)


def read_interval(rng: Rng) -> Step:
    wins, games = rng.choice([(7, 10), (3, 10), (12, 20), (54, 100), (68, 100), (33, 100), (560, 1000)])
    wins += rng.below(3) - 1
    low, high = share_interval(wins, games)
    better, worse, unsure = (
        msg("Good evidence it is better"),
        msg("Good evidence it is worse"),
        msg("Too soon to tell"),
    )
    if low > 0.5:
        answer, why = better, msg("The whole interval is above 50%.")
    elif high < 0.5:
        answer, why = worse, msg("The whole interval is below 50%.")
    else:
        answer, why = unsure, msg("The interval includes 50%, so luck alone could explain this.")
    slips = {
        better: msg("For that, the whole interval must be above 50%. Look at its left end."),
        worse: msg("For that, the whole interval must be below 50%. Look at its right end."),
        unsure: msg("An estimate is never exact, but this interval leaves out 50%. That is evidence."),
    }
    return Question(
        msg("Better, worse or unsure?"),
        msg(
            "A strategy won {wins:,} of {games:,} games. Its 95% interval is {low} to {high}. "
            "How does it compare with its opponent?",
            wins=wins,
            games=games,
            low=percent(low),
            high=percent(high),
        ),
        show=intervals(msg("The strategy's record"), {msg("Wins"): (wins, games)}),
        answer=answer,
        wrong={option: feedback for option, feedback in slips.items() if option != answer},
        order=list(slips),
        hints=[msg("Is 50% inside the interval, or to one side of it?")],
        explain=why,
    )


def next_match(rng: Rng) -> Step:
    hand = [DECK[4 * rank + rng.below(4)] for rank in rng.shuffled(range(13))[: 2 + rng.below(3)]]
    strength, draws = rng.choice(STRENGTHS), odds.next_draw(hand)
    ways = draws.counts[strength]
    texts = {
        "weak": msg(
            "You hold these, and have seen no others. "
            "What is the chance that your draw makes a **weak** match?"
        ),
        "strong": msg(
            "You hold these, and have seen no others. "
            "What is the chance that your draw makes a **strong** match?"
        ),
        "perfect": msg(
            "You hold these, and have seen no others. "
            "What is the chance that your draw makes a **perfect** match?"
        ),
    }
    slips = [
        (Fraction(ways, 2 * len(DECK)), msg("The halves in your hand cannot be drawn. Take them off 104.")),
        (
            Fraction(ways // len(hand), draws.total),
            msg("That counts the partners of only one of your halves."),
        ),
        (Fraction(1, 3), msg("The three strengths are not equally likely, and most draws match nothing.")),
    ]
    partners = spread(
        counted(ways, draws.total),
        out=" ".join(hand),
        lit=lambda card: any(strength_of(card, held) == strength for held in hand),
        copies=2,
    )
    task = _chance(msg("Your next draw"), texts[strength], ways, draws.total, slips)
    return task.replace(show=Halves(hand, msg("Your hand")), then=partners)


def judge_sample(rng: Rng) -> Step:
    draws = 20
    gap = rng.choice([1, 2, 3, 6, 7])
    reds = draws // 2 + gap * rng.choice([-1, 1])
    ways = even_ways(draws)
    tail = Fraction(sum(n for hits, n in enumerate(ways) if abs(hits - draws // 2) >= gap), sum(ways))
    suspect, ordinary = msg("Evidence that it is rigged"), msg("Nothing unusual for a fair deck")
    share = msg("Fair decks land at least this far from 10 in {share} of samples.", share=percent(tail))
    rare = tail < Fraction(1, 20)
    slip = (
        msg("It can happen with a fair deck, but hardly ever. See how small the marked bars are.")
        if rare
        else msg("Fair decks seldom give exactly 10. See how much of the chart is marked.")
    )
    return Question(
        msg("You be the judge"),
        msg("A deck gave {reds} red cards in 20 draws, each put back. What do you make of it?", reds=reds),
        show=sequences(
            msg("Every order of colours that a fair deck can give"),
            msg("Red cards in 20 draws"),
            draws,
            msg("At least as far out"),
            lambda hits: abs(hits - draws // 2) >= gap,
        ),
        answer=suspect if rare else ordinary,
        wrong={
            ordinary if rare else suspect: slip,
            msg("Proof that it is fair"): msg("No sample proves that. A rigged deck could give this too."),
            msg("Proof that it is rigged"): msg("A fair deck can give any count, so no sample is proof."),
        },
        hints=[share],
        explain=share,
    )
