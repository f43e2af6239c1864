"""Is this deck rigged? A sample is judged against what fair decks do."""

from fractions import Fraction

from cardengine import DECK, msg
from cardwidgets.activities.lab import Experiment, LabActivity
from cardwidgets.activities.lab.decks import surprise_deck
from cardwidgets.activities.lab.stats import percent
from cardwidgets.activities.lessons import Cards, Number, Practice, Prediction, Question
from cardwidgets.course._drills import judge_sample
from cardwidgets.course._experiments import explore, lab, runs, until
from cardwidgets.course._figures import colours, counted, even_ways, sequences

TITLE = msg("Is this deck rigged?")

PERCENT_WITH_STREAK = 46
"""Of all the orders of 20 colours, those with five or more alike in a row. The tests count them."""

# The whole class samples one deck, so that its results can be compared and pooled.
MYSTERY = [card.replace("C", "D") if card.rank <= 10 else card for card in DECK]
_TWENTY = even_ways(20)
_TAILS, _ORDERS = sum(_TWENTY[:6]) + sum(_TWENTY[15:]), sum(_TWENTY)
_TAIL_SHARE = percent(Fraction(_TAILS, _ORDERS), 0)
_FAIR, _HIDDEN = msg("Fair decks"), msg("Mystery deck")
_VERDICTS = [
    msg("Strong evidence that it is rigged"),
    msg("A little suspicious"),
    msg("No sign that it is rigged"),
]
_GROUNDS = [
    msg("Fair decks hardly ever do this"),
    msg("Fair decks often do this"),
    msg("The sample is small"),
]
_FIFTEEN = sequences(
    msg("Every order of colours that a fair deck can give"),
    msg("Red cards in 20 draws"),
    20,
    msg("5 or more away from 10"),
    lambda reds: abs(reds - 10) >= 5,
)


def _trial(deck: object, draws: int) -> list[Experiment]:
    """One sample from a hidden deck, and the fair samples to judge it by."""
    return [colours(draws, deck=deck, mystery=True, limit=1, label=_HIDDEN), colours(draws, label=_FAIR)]


def _own_case(seed: int) -> LabActivity:
    return lab(*_trial(surprise_deck(seed), 100), charts=["bars"], sizes=[1000], controls=["reveal"])(seed)


_REVEALS = until(
    lambda lab: lab.revealed,
    msg("Decide what you think. Then press **Reveal the deck**."),
    {"type": "reveal"},
)

STEPS = [
    Prediction(
        msg("Five in a row"),
        msg(
            "A fair deck is half red. Draw 20 cards, putting each back and shuffling. "
            "How likely is a streak of **five or more** of one colour?"
        ),
        id="predict-streak",
        show=Cards("9S 4H JD 9H 2D QH 6C", msg("A streak of five")),
        between=(0, 100),
        unit="%",
        reasons=[
            msg("Random colours keep swapping"),
            msg("A streak could start anywhere"),
            msg("Five in a row is very rare"),
        ],
    ),
    explore(
        msg("Hunt for streaks"),
        msg(
            "This deck is fair. Press **Run 1** five times, and find each sample's longest streak. A "
            "streak can carry on to the next line of cards."
        ),
        id="by-hand",
        recall=["predict-streak"],
        activity=lab(
            colours(20, measure="streak", label=msg("20 draws from a fair deck")), charts=["dots"], sizes=[1]
        ),
        aims=[runs(5, at_a_time=1)],
        explain=msg("Who in the room has the longest streak? Their deck is just as fair as yours."),
    ),
    explore(
        msg("What fair decks do"),
        msg("Run 1,000 samples. Those with a streak of five or more are picked out."),
        id="streaks",
        recall=["predict-streak"],
        activity=lab(
            colours(20, measure="streak", event=">= 5", label=msg("20 draws from a fair deck")),
            charts=["bars"],
            sizes=[100, 1000, 10_000],
        ),
        aims=[runs(1000)],
        explain=msg(
            "In the long run, about {share}% of fair samples have one. Real randomness is streaky.",
            share=PERCENT_WITH_STREAK,
        ),
    ),
    Number(
        msg("Call it first"),
        msg(
            "A magician says: “The **next five** will all be red.” "
            "If the deck is fair, and each card is put back, what is the chance?"
        ),
        id="five-reds",
        show=Cards(["??"] * 5),
        answer=Fraction(even_ways(5)[5], sum(even_ways(5))),
        wrong={
            Fraction(1, 2): msg("That is the chance for one card. All five must be red."),
            Fraction(1, 10): msg("Each draw halves the chance: multiply the 2s, do not add them."),
            Fraction(1, 6): msg("There could be 0 to 5 reds, but those are not equally likely."),
            Fraction(1, 16): msg("That is the chance of five alike, red or black. She said red."),
        },
        hints=[msg("One red: 1/2. Two reds: 1/4. Keep going.")],
        explain=msg(
            "{chance}. A streak called **beforehand** is surprising. "
            "One spotted afterwards, anywhere, is not.",
            chance=counted(1, 32),
        ),
    ),
    explore(
        msg("How far from half?"),
        msg(
            "A better test is to count the reds. "
            "See what a **fair** deck gives in 20 draws: run 1,000 samples."
        ),
        id="fair-counts",
        activity=lab(
            colours(20, label=msg("20 draws from a fair deck")),
            charts=["dots", "bars"],
            sizes=[1, 100, 1000],
            controls=["exact"],
        ),
        aims=[runs(1000)],
        explain=msg(
            "Exactly 10 reds come in only {ten} of fair samples in the long run. "
            "But {usual} have from 6 to 14.",
            ten=percent(Fraction(_TWENTY[10], _ORDERS), 0),
            usual=percent(1 - Fraction(_TAILS, _ORDERS), 0),
        ),
    ),
    Question(
        msg("Twelve reds"),
        msg("Mia's deck gives 12 reds in 20 draws. What should she think?"),
        id="twelve",
        keep="fair-counts",
        answer=msg("Fair decks often do that"),
        wrong={
            msg("It is rigged: a fair deck gives 10"): msg(
                "10 is only the middle. Look at how many fair samples miss it."
            ),
            msg("Her deck is 60% red"): msg(
                "Her **sample** is 60% red. A deck that is half red often gives that."
            ),
            msg("That proves it is fair"): msg("A deck with a few extra reds would often give 12 too."),
        },
        hints=[msg("Find 12 on the chart. Is it far out to one side?")],
        explain=msg(
            "Always ask: **if the deck were fair, how often would a sample be at least this far out?**"
        ),
    ),
    Number(
        msg("Fifteen reds"),
        msg(
            "Sam gets 15 reds. In 1,000 fair samples, say that 21 had 15 or more, and 20 had 5 or fewer. "
            "What share were **at least as far** from 10 as Sam's?"
        ),
        id="tail",
        show=_FIFTEEN,
        answer=Fraction(21 + 20, 1000),
        wrong={
            Fraction(21, 1000): msg(
                "15 black cards would have been just as suspicious. Count both ends of the chart."
            ),
            Fraction(15, 20): msg("That is the share of reds in Sam's sample. Count the fair samples."),
            Fraction(1000 - 21 - 20, 1000): msg("Those are the samples that were nearer to 10."),
        },
        hints=[msg("Add the two ends, and compare them with all the samples.")],
        explain=msg(
            "41 of 1,000. Counting every order of 20 colours gives {chance}. "
            "That is rare enough to be suspicious.",
            chance=counted(_TAILS, _ORDERS),
        ),
    ),
    Question(
        msg("What the 4% means"),
        msg("Sam's result gave a figure of about {share}. Which sentence is right?", share=_TAIL_SHARE),
        id="tail-meaning",
        show=_FIFTEEN,
        answer=msg("{share} of a fair deck's samples are this far out or more", share=_TAIL_SHARE),
        wrong={
            msg("There is a {share} chance that Sam's deck is fair", share=_TAIL_SHARE): msg(
                "That turns it round. "
                "Every sample in this chart is from a fair deck, so it cannot say how many decks are fair."
            ),
            msg("Sam's deck is certainly rigged"): msg(
                "The marked bars are fair decks doing just what Sam's did."
            ),
            msg("{share} of Sam's cards have been changed", share=_TAIL_SHARE): msg(
                "The figure counts samples, not cards."
            ),
        },
        hints=[msg("What kind of deck made this chart?")],
        explain=msg(
            "It says how surprising the sample would be **if** the deck were fair. A common rule: "
            "under 5% is evidence, and under 1% is strong evidence."
        ),
    ),
    Number(
        msg("False alarms"),
        msg(
            "A school tests 200 decks, and accuses any that lands that far out. "
            "Every deck is in fact fair. About how many get accused?"
        ),
        id="false-alarms",
        show=_FIFTEEN,
        answer=round(200 * Fraction(_TAILS, _ORDERS)),
        tolerance=0.5,
        wrong={
            0: msg("Fair decks land that far out too, about 4 times in 100."),
            4: msg("That would be for 100 decks."),
            192: msg("That is how many are not accused."),
        },
        hints=[msg("Find {share} of 200.", share=_TAIL_SHARE)],
        explain=msg(
            "About 8, and every one of them is fair. So 4% cannot be the chance that an accused deck is fair."
        ),
    ),
    explore(
        msg("The mystery deck"),
        msg(
            "This deck may or may not be fair. Press **Run 1,000**: "
            "it gives one sample of 20, and fair decks give 1,000 to compare."
        ),
        id="small-sample",
        activity=lab(*_trial(MYSTERY, 20), charts=["bars"], sizes=[1000]),
        aims=[runs(1000)],
        explain=msg("Find your sample on the chart. How many fair samples were at least as far out?"),
    ),
    Prediction(
        msg("Your first verdict"),
        msg("Going only by your 20 cards, what do you say about the mystery deck?"),
        id="first-verdict",
        keep="small-sample",
        options=_VERDICTS,
        reasons=_GROUNDS,
        explain=msg(
            "Everyone has the same mystery deck, but their own sample. Do your neighbours agree with you?"
        ),
    ),
    explore(
        msg("More evidence"),
        msg(
            "Here is the same mystery deck. This time each sample has **200** draws. "
            "Judge it again, and then reveal it."
        ),
        id="large-sample",
        recall=["first-verdict"],
        activity=lab(*_trial(MYSTERY, 200), charts=["bars"], sizes=[1000], controls=["reveal"]),
        aims=[runs(1000), _REVEALS],
        explain=msg(
            "It was rigged: {reds} of its cards are red. "
            "Samples of 20 often miss that. Samples of 200 hardly ever do.",
            reds=sum(card[-1] in "DH" for card in MYSTERY),
        ),
    ),
    Question(
        msg("Why more draws help"),
        msg(
            "In 20 draws, fair decks mostly give 30% to 70% red. In 200, 90 reds is 45% and 110 is "
            "55%. Why is a sample of 200 better than a sample of 20 at catching a rigged deck?"
        ),
        id="sample-size",
        keep="large-sample",
        answer=msg("Fair decks stay closer to 50% red"),
        wrong={
            msg("Fair decks give exactly 100 reds"): msg(
                "Look at the chart: they still vary. It is their **share** that varies less."
            ),
            msg("More draws make a deck more rigged"): msg(
                "Each card goes back, so the deck never changes. Only our evidence grows."
            ),
            msg("It is not: 70% red means the same in both"): msg(
                "{share} of fair samples are as far out as 14 of 20. Almost none reach 140 of 200.",
                share=percent(Fraction(2 * sum(_TWENTY[14:]), _ORDERS), 0),
            ),
        },
        hints=[msg("Compare 14 reds in 20 with 140 reds in 200. Both are 70%.")],
        explain=msg(
            "A small sample can catch only a badly rigged deck. "
            "The smaller the cheat, the more draws you need."
        ),
    ),
    explore(
        msg("A case of your own"),
        msg(
            "This deck is a new one, and it may well be fair. Each sample has 100 draws. "
            "Run it, tell a neighbour your verdict, then reveal it."
        ),
        id="own-case",
        activity=_own_case,
        aims=[runs(1000), _REVEALS],
        explain=msg(
            "The deck's true colours are now under the chart: a fair one has 26 of each. If your "
            "verdict was wrong, your reasoning may still be sound, because a sample can be unlucky."
        ),
    ),
    Question(
        msg("Not caught"),
        msg("A deck gives exactly 10 reds in 20 draws. What can you say?"),
        id="not-proof",
        answer=msg("This test found no sign of rigging"),
        wrong={
            msg("The deck is proved fair"): msg(
                "It could have 28 reds, or be rigged with extra aces. This test would hardly notice."
            ),
            msg("It is too perfect, so it is rigged"): msg(
                "10 is the likeliest count of all for a fair deck."
            ),
            msg("The next 20 will have 10 reds too"): msg(
                "A new sample brings new luck, even with a fair deck."
            ),
        },
        hints=[msg("Could a rigged deck give 10 reds?")],
        explain=msg(
            "Choose your test first, compare with what fair decks do, and speak of **evidence**, "
            "never of proof."
        ),
    ),
    Practice(msg("More decks to judge"), id="practice", kinds=[judge_sample], target=3),
]
