"""Practice for the probability lessons. Each function makes a fresh task from a stream of random numbers."""

from collections.abc import Sequence
from fractions import Fraction
from statistics import median

from cardengine import DECK, Text, msg, odds
from cardengine.formatting import percent
from cardengine.matches import STRENGTHS, strength_of
from cardengine.rng import Rng
from cardwidgets.activities.lab import share_interval
from cardwidgets.activities.lab.difference import Difference
from cardwidgets.activities.lab.stats import Sums
from cardwidgets.activities.lessons.charts import (
    counted,
    deck_spread,
    even_chart,
    even_ways,
    intervals,
    two_way,
)
from cardwidgets.activities.lessons.figures import Cards, Halves
from cardwidgets.activities.lessons.questions import Number, Question
from cardwidgets.activities.lessons.sentences import Words, slip
from cardwidgets.activities.lessons.step import Step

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
        (
            Fraction(1, ranks),
            slip(
                msg("That would be right if the first card went back. It stays out."),
                belief="A card that is out changes nothing",
            ),
        ),
        (
            Fraction(copies - 1, len(deck)),
            slip(
                msg("The first card is out, so there is one card fewer to draw."),
                belief="The deck stays the same size",
            ),
        ),
        (
            Fraction(copies, len(deck) - 1),
            slip(
                msg("The first card cannot tie with itself."), belief="A card that is out can still be drawn"
            ),
        ),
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
        slips = [
            (
                used["1"],
                slip(
                    msg("These cards all went back, so the deck is whole again."),
                    belief="A card that is put back still changes the chance",
                ),
            )
        ]
    else:
        text = msg("These cards were dealt and kept out. What is the chance of an ace next?")
        slips = [
            (
                fresh["1"],
                slip(
                    msg("That is the chance with a whole deck. These cards are out of it."),
                    belief="A card that is out changes nothing",
                ),
            ),
            (
                Fraction(4, used.total),
                slip(
                    msg("Look again: not all four aces are left."),
                    belief="A card that is out can still be drawn",
                ),
            ),
            (
                Fraction(4 - aces, fresh.total),
                slip(msg("The deck has fewer than 52 cards now."), belief="The deck stays the same size"),
            ),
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
        lengths[2]: slip(
            msg("That is the middle of the list as it is written. Put the lengths in order first."),
            belief="The median needs no sorting",
        ),
        sum(lengths) // 5: slip(
            msg("That is the mean. The median is the middle length, once they are in order."),
            belief="The mean and the median are the same",
        ),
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
            slip(
                msg("That is the question the other way round. Which games do you pick from?"),
                belief="A given B is the same as B given A",
            ),
        ),
        (
            Fraction(won, everyone),
            slip(
                msg("You pick from only some of the games, so divide by their total."),
                belief="“Given” means “and”",
            ),
        ),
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
        better: slip(
            msg("For that, the whole interval must be above 50%. Look at its left end."),
            belief="Any lead shows skill",
        ),
        worse: slip(
            msg("For that, the whole interval must be below 50%. Look at its right end."),
            belief="Any lead shows skill",
        ),
        unsure: slip(
            msg("An estimate is never exact, but this interval leaves out 50%. That is evidence."),
            belief="No sample can be evidence",
        ),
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


def read_difference(rng: Rng) -> Step:
    games, gap = rng.choice([(40, 4), (100, 6), (100, 9), (100, 24), (400, 12), (1000, 2), (1000, 8)])
    first = games * (35 + rng.below(16)) // 100
    second = first + games * gap // 100
    difference = Difference.between(Sums(games, first, first), Sums(games, second, second), share=True)
    assert difference is not None
    real, unsure = msg("The gap is too big to be luck"), msg("We cannot tell yet: play more games")
    if difference.clear:
        why = slip(msg("The interval leaves out 0. That is evidence."), belief="No sample can be evidence")
    else:
        why = slip(
            msg("0 is inside the interval, so luck alone could make this gap."),
            belief="Any gap is a real difference",
        )
    never = slip(
        msg("No number of games can show that there is no difference at all."),
        belief="No evidence means no difference",
    )
    return Question(
        msg("Is the difference real?"),
        msg(
            "A wins {first} of {games:,} games, and B wins {second}. "
            "The 95% interval for B − A is from {low} to {high} percentage points. What can you say?",
            first=first,
            second=second,
            games=games,
            low=difference.written(round(difference.low, 3)),
            high=difference.written(round(difference.high, 3)),
        ),
        answer=real if difference.clear else unsure,
        wrong={unsure if difference.clear else real: why, msg("There is no difference"): never},
        order=[real, unsure, msg("There is no difference")],
        hints=[msg("Is 0 inside the interval, or to one side of it?")],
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
        (
            Fraction(ways, 2 * len(DECK)),
            slip(
                msg("The halves in your hand cannot be drawn. Take them off 104."),
                belief="The deck stays the same size",
            ),
        ),
        (
            Fraction(ways // len(hand), draws.total),
            slip(
                msg("That counts the partners of only one of your halves."),
                belief="Only one of the cards that would do is counted",
            ),
        ),
        (
            Fraction(1, 3),
            slip(
                msg("The three strengths are not equally likely, and most draws match nothing."),
                belief="All outcomes are equally likely",
            ),
        ),
    ]
    partners = deck_spread(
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
    feedback = (
        slip(
            msg("It can happen with a fair deck, but hardly ever. See how small the marked bars are."),
            belief="No sample can be evidence",
        )
        if rare
        else slip(
            msg("Fair decks seldom give exactly 10. See how much of the chart is marked."),
            belief="Luck gives exactly what is expected",
        )
    )
    return Question(
        msg("You be the judge"),
        msg("A deck gave {reds} red cards in 20 draws, each put back. What do you make of it?", reds=reds),
        show=even_chart(
            msg("Every order of colours that a fair deck can give"),
            msg("Red cards in 20 draws"),
            draws,
            msg("At least as far out"),
            lambda hits: abs(hits - draws // 2) >= gap,
        ),
        answer=suspect if rare else ordinary,
        wrong={
            ordinary if rare else suspect: feedback,
            msg("Proof that it is fair"): slip(
                msg("No sample proves that. A rigged deck could give this too."),
                belief="No evidence means no difference",
            ),
            msg("Proof that it is rigged"): slip(
                msg("A fair deck can give any count, so no sample is proof."), belief="A rare result is proof"
            ),
        },
        hints=[share],
        explain=share,
    )


def _count(title: Text, text: Text, answer: int, slips: Sequence[tuple[int, Text]], explain: Words) -> Number:
    wrong = {value: feedback for value, feedback in slips if value != answer}
    return Number(title, text, answer=answer, wrong=wrong, explain=explain)


def share_of_trials(rng: Rng) -> Step:
    trials, ties = 25 + 5 * rng.below(16), 2 + rng.below(6)
    text = msg(
        "Jo did {trials} trials and got {ties} ties. What share of the trials were ties?",
        trials=trials,
        ties=ties,
    )
    slips = [
        (
            Fraction(ties, trials - ties),
            slip(
                msg("That compares the ties with the other trials. Compare them with all the trials."),
                belief="A share compares the part with the rest",
            ),
        ),
        (
            Fraction(trials - ties, trials),
            slip(msg("That is the share that did not tie."), belief="A share may count either outcome"),
        ),
        (
            Fraction(ties),
            slip(
                msg("That is the count. A share says how many out of how many, such as 1/4."),
                belief="A count is a share",
            ),
        ),
    ]
    return _chance(msg("A share of the trials"), text, ties, trials, slips).replace(
        explain=counted(ties, trials)
    )


def expected_count(rng: Rng) -> Step:
    chance = odds.tie()["tie"]
    trials = chance.denominator * (2 + rng.below(11)) * rng.choice([1, 10, 100])
    ties = int(trials * chance)
    text = msg(
        "The chance of a tie is {chance}. About how many ties do you expect in {trials:,} trials?",
        chance=chance,
        trials=trials,
    )
    slips = [
        (
            trials // 2,
            slip(msg("That would make a tie as likely as no tie."), belief="All outcomes are equally likely"),
        )
    ]
    why = msg("On average, {trials:,} × {chance} = {count:,}.", trials=trials, chance=chance, count=ties)
    return _count(msg("Use the chance"), text, ties, slips, why)


def both_draws(rng: Rng) -> Step:
    size = 4 + rng.below(4)
    aces = 2 + rng.below(min(3, size - 3))
    cards = rng.shuffled(rng.shuffled(DECK[-4:])[:aces] + rng.shuffled(DECK[:-4])[: size - aces])
    text = msg(
        "Draw one of these, put it back, shuffle and draw again. What is the chance that **both** are aces?"
    )
    slips = [
        (
            Fraction(2 * aces, size),
            slip(
                msg("Adding makes it bigger. But two aces must be rarer than one."),
                belief="Add the chances for both to happen",
            ),
        ),
        (
            Fraction(aces, size),
            slip(
                msg("That is the chance of the second ace, once the first has come."),
                belief="One step's chance is the chance of them all",
            ),
        ),
        (
            Fraction(aces * (aces - 1), size * (size - 1)),
            slip(
                msg("That is right when the first card is kept out. Here it goes back."),
                belief="A card that is put back still changes the chance",
            ),
        ),
    ]
    return _chance(msg("Two aces"), text, aces**2, size**2, slips).replace(show=Cards(cards))


def mean_length(rng: Rng) -> Step:
    lengths = rng.shuffled([*rng.shuffled(range(50, 300, 50))[:4], 600 + 100 * rng.below(6)])
    total = sum(lengths)
    slips = [
        (
            total,
            slip(
                msg("That is the total. Now share it among the five games."), belief="The total is the mean"
            ),
        ),
        (
            int(median(lengths)),
            slip(
                msg("That is the median. The mean uses every length: add them, then divide."),
                belief="The mean and the median are the same",
            ),
        ),
    ]
    text = msg("Five games took {lengths} battles. What is the mean?", lengths=lengths)
    return _count(
        msg("The mean"),
        text,
        total // 5,
        slips,
        msg("The total is {total:,}, and a fifth of that is {mean}.", total=total, mean=total // 5),
    )


def expected_losses(rng: Rng) -> Step:
    share, games = rng.choice([60, 70, 75, 80, 90]), 20 * (1 + rng.below(15))
    lost = games * (100 - share) // 100
    text = msg(
        "A deal wins {share}% of its replays. In {games} replays, about how many does it **lose**?",
        share=share,
        games=games,
    )
    slips = [
        (
            0,
            slip(
                msg("A win is likely, but not certain. Some replays are lost."), belief="Likely means certain"
            ),
        ),
        (games - lost, slip(msg("That is how many it wins."), belief="A share may count either outcome")),
    ]
    why = msg(
        "On average, {trials:,} × {chance} = {count:,}.", trials=games, chance=f"{100 - share}%", count=lost
    )
    return _count(msg("Likely, not certain"), text, lost, slips, why)


def winning_run(rng: Rng) -> Step:
    games = 2 + rng.below(6)
    text = msg(
        "Two players are evenly matched. What is the chance that Jo wins all of the next {games} games?",
        games=games,
    )
    slips = [
        (
            Fraction(1, 2 * games),
            slip(
                msg("Each game halves the chance: multiply the 2s, do not add them."),
                belief="Ways are added when they should be multiplied",
            ),
        ),
        (
            Fraction(1, games + 1),
            slip(
                msg("The numbers of wins are not equally likely. Count the ways."),
                belief="All outcomes are equally likely",
            ),
        ),
        (
            Fraction(1, 2),
            slip(
                msg("That is the chance for one game. Jo must win them all."),
                belief="One step's chance is the chance of them all",
            ),
        ),
    ]
    return _chance(msg("A run of wins"), text, 1, sum(even_ways(games)), slips)


def expected_points(rng: Rng) -> Step:
    pairs = odds.match()
    ways = {name: pairs.counts[name] // len(pairs.cards) for name in STRENGTHS}
    points = dict(zip(STRENGTHS, sorted(rng.shuffled(range(1, 11))[:3]), strict=True))
    total = sum(ways[name] * points[name] for name in STRENGTHS)
    text = msg(
        "On average, 103 turns give 4 weak matches, 2 strong and 1 perfect. "
        "They score {weak}, {strong} and {perfect} each. How many points do you expect in 103 turns?",
        **points,
    )
    slips = [
        (
            sum(points.values()),
            slip(
                msg("That counts each kind once. Multiply each kind's ways by its points."),
                belief="All outcomes are equally likely",
            ),
        )
    ]
    working = " + ".join(f"{ways[name]} × {points[name]}" for name in STRENGTHS)
    return _count(msg("Points per turn"), text, total, slips, f"{working} = {total}")


def tail_share(rng: Rng) -> Step:
    gap = 3 + rng.below(3)
    usual = round(1000 * sum(even_ways(20)[10 + gap :]) / 2**20)
    above, below = usual + 1 + rng.below(4), usual - rng.below(4)
    text = msg(
        "Jo gets {reds} reds in 20 draws. Of 1,000 fair samples, {above} had {reds} or more, and {below} had "
        "{few} or fewer. What share were **at least as far** from 10 as Jo's?",
        reds=10 + gap,
        few=10 - gap,
        above=above,
        below=below,
    )
    slips = [
        (
            Fraction(above, 1000),
            slip(
                msg("As many black cards would have been just as suspicious. Count both ends."),
                belief="Only one end is surprising",
            ),
        ),
        (
            Fraction(1000 - above - below, 1000),
            slip(
                msg("Those are the samples that were nearer to 10."),
                belief="A share may count either outcome",
            ),
        ),
    ]
    return _chance(msg("How surprising?"), text, above + below, 1000, slips).replace(
        explain=counted(above + below, 1000)
    )
