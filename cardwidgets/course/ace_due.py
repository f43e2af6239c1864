"""Is an ace due? Draws with and without replacement, two-way tables and independence."""

from fractions import Fraction

from cardengine import DECK, Text, msg, odds
from cardwidgets.activities.lab import Experiment, exact_value
from cardwidgets.activities.lab.stats import exact_text, percent
from cardwidgets.activities.lessons import Cards, Drawing, Number, Practice, Prediction, Question
from cardwidgets.course._drills import AS_FRACTION, ace_kept_out, ace_put_back
from cardwidgets.course._experiments import explore, lab, runs, sees_exact, setting, until
from cardwidgets.course._figures import counted, spread, two_way

TITLE = msg("Is an ace due?")

_FIRST_TEN, _NEXT_TEN = "9C 4H KS 2D 7S JH 5C 10D 3S 8H", "QD 6S 2C 9H KD 5H 7C 3D JS 8C"
_DEALT = f"{_FIRST_TEN} {_NEXT_TEN}"
_ACES = DECK[-4:]
_FRESH, _AFTER_TWENTY = odds.aces(cards=1), odds.aces(_DEALT, cards=1)
_THIRTEEN = Experiment("draw", draws=13, replace=True, measure="any", label=msg("13 draws, each put back"))
_CHANGES = [msg("More likely"), msg("Just as likely"), msg("Less likely")]
_REASONS = [msg("An ace is overdue"), msg("Cards have no memory"), msg("I thought about what is in the deck")]


def _both_ways(experiment: Experiment) -> list[Experiment]:
    return [
        experiment.changed(label=msg("Kept out")),
        experiment.changed(label=msg("Put back"), replace=True),
    ]


def _pair_counts(put_back: bool) -> list[tuple[int, int]]:
    """Pairs that end in an ace and pairs that do not: first after an ace, and then after any other card."""
    rows = []
    for first, cards in (("AS", _FRESH.counts["1"]), ("2S", _FRESH.counts["0"])):
        second = odds.aces("" if put_back else first, cards=1).counts
        rows.append((cards * second["1"], cards * second["0"]))
    return rows


def _all_pairs(title: Text, put_back: bool) -> Drawing:
    kinds = [msg("Ace"), msg("Not an ace")]
    rows = dict(zip(kinds, _pair_counts(put_back), strict=True))
    return two_way(title, msg("First card"), msg("Second card"), kinds, rows)


(_BOTH, _ONLY_FIRST), (_ONLY_SECOND, _NEITHER) = _pair_counts(put_back=False)
_PAIRS = _BOTH + _ONLY_FIRST + _ONLY_SECOND + _NEITHER
_KEPT_OUT = _all_pairs(msg("Every pair from a whole deck, first card kept out"), put_back=False)
_PUT_BACK = _all_pairs(msg("Every pair from a whole deck, first card put back"), put_back=True)

STEPS = [
    Prediction(
        msg("Twenty cards, no ace"),
        msg("These cards were dealt and **kept out**. Compared with the very first card, an ace next is…"),
        id="predict-kept-out",
        show=[Cards(_FIRST_TEN), Cards(_NEXT_TEN)],
        options=_CHANGES,
        reasons=_REASONS,
    ),
    Prediction(
        msg("A fresh deck, and no ace"),
        msg(
            "This time each card was **put back** and shuffled in. "
            "Compared with the first card, an ace next is…"
        ),
        id="predict-put-back",
        show=[Cards("6D QS 3H 9D 6D 10C 4S KH 2H 8S"), Cards("JC 5D QS 7H 4C 10S 3H KC 9S 5S")],
        options=_CHANGES,
        reasons=_REASONS,
    ),
    explore(
        msg("Wait for an ace"),
        msg(
            "Each press of **Run 1** deals both ways until an ace comes. Do it 8 times, and watch the waits."
        ),
        id="by-hand",
        activity=lab(
            *_both_ways(Experiment("draw", until="ace", measure="length")), charts=["dots"], sizes=[1]
        ),
        aims=[runs(8, at_a_time=1)],
        explain=msg(
            "Keeping cards out is drawing **without replacement**. Putting them back is drawing "
            "**with replacement**. Who near you had the longest wait?"
        ),
    ),
    explore(
        msg("After a long wait"),
        msg(
            "Each trial deals 21 cards. We count it only if the first 20 hold no ace. "
            "Is the last an ace? Run 10,000."
        ),
        id="by-machine",
        recall=["predict-kept-out", "predict-put-back"],
        activity=lab(
            *_both_ways(Experiment("draw", draws=21, measure="last", given="before = no")),
            charts=["intervals", "running"],
            sizes=[1, 100, 10_000],
        ),
        aims=[runs(10_000)],
        explain=msg(
            "These are **conditional** chances: only trials that meet a condition count. The very "
            "first card has {fresh}. In the long run, put back stays there and kept out rises to "
            "{later}. Your run will be a little off.",
            fresh=percent(_FRESH["1"]),
            later=percent(_AFTER_TWENTY["1"]),
        ),
    ),
    Number(
        msg("Kept out: count it"),
        msg("Twenty cards are out, and none was an ace. What is the chance of an ace next?"),
        id="count-kept-out",
        show=spread(msg("What is left"), out=_DEALT),
        then=spread(counted(4, _AFTER_TWENTY.total), out=_DEALT, lit=lambda card: card in _ACES),
        answer=_AFTER_TWENTY["1"],
        wrong={
            _FRESH["1"]: msg("That was the chance at the start. The deck is smaller now."),
            Fraction(1, 32): msg("That is the chance of one particular ace. All four are left."),
            Fraction(4, 28): msg(
                "That compares aces with the other cards. Compare them with all the cards left."
            ),
        },
        hints=[AS_FRACTION],
        explain=msg(
            "{now}, up from {before}. An ace really is more likely, because the deck has changed.",
            now=counted(4, _AFTER_TWENTY.total),
            before=exact_text(_FRESH["1"]),
        ),
    ),
    Number(
        msg("Put back: count it"),
        msg("Twenty cards were drawn and put back, and none was an ace. What is the chance of an ace next?"),
        id="count-put-back",
        recall=["predict-put-back"],
        show=spread(msg("What is in the deck")),
        then=spread(counted(4, _FRESH.total), lit=lambda card: card in _ACES),
        answer=_FRESH["1"],
        wrong={
            _AFTER_TWENTY["1"]: msg("Those twenty cards went back. Count the deck again."),
            0: msg("None came in 20 draws, but the aces are still in there."),
            1: msg("However long the wait, nothing forces an ace to come."),
        },
        hints=[AS_FRACTION],
        explain=msg(
            "{chance}, just as at the start. Feeling that an ace is due here is the **gambler's fallacy**.",
            chance=counted(4, _FRESH.total),
        ),
    ),
    Number(
        msg("Really due"),
        msg("Keep the cards out. After how many cards with no ace is the next one **certain** to be an ace?"),
        id="certain",
        show=spread(msg("A whole deck")),
        then=spread(counted(4, 4), out=" ".join(DECK[:-4]), lit=lambda card: card in _ACES),
        answer=_FRESH.counts["0"],
        wrong={
            12: msg("One card in 13 is an ace, but a shuffle does not space them evenly."),
            13: msg("After 13 cards, plenty of other cards are still left to draw."),
            49: msg("Card 49 would be the ace. How many came before it?"),
            51: msg("There are four aces, so you cannot deal 51 cards without one."),
        },
        hints=[msg("It is certain only when nothing but aces is left.")],
        explain=msg("After 48, only aces are left. With the cards put back, that moment never comes."),
    ),
    explore(
        msg("A two-way table"),
        msg("Draw two cards from just AS AH KS KH. Run 1,000, and compare the two rows."),
        id="two-way",
        activity=lab(
            Experiment("draw", deck="AS AH KS KH", measure="last", by="first"),
            charts=["table"],
            sizes=[1, 1000],
            controls=["replace"],
            exact=True,
            rerun=True,
        ),
        aims=[
            runs(1000),
            until(
                lambda lab: lab.experiments[0].replace,
                msg("Now tick **Put each card back before the next**, and compare the rows again."),
                setting("replace", True),
            ),
        ],
        explain=msg(
            "Kept out, the last card is an ace 1/3 of the time after an ace, and 2/3 after a king. "
            "Put back, it is 1/2 in both rows."
        ),
    ),
    Number(
        msg("Given an ace"),
        msg(
            "Back to a whole deck. "
            "**Given** that the first card is an ace, what is the chance that the second is?"
        ),
        id="given-ace",
        show=_KEPT_OUT,
        answer=odds.aces("AS", cards=1)["1"],
        wrong={
            Fraction(_BOTH, _PAIRS): msg(
                "That is the chance of two aces. You already know the first, so use its row."
            ),
            Fraction(_BOTH, _ONLY_FIRST): msg("Divide by the total of the row, not by its other cell."),
            _FRESH["1"]: msg("That leaves out what you know. One ace has gone."),
        },
        hints=[msg("“Given” tells you which row to use. Cover the others.")],
        explain=msg(
            "In the Ace row, {after_ace}. In the next row it is {after_other}. The first card matters.",
            after_ace=counted(_BOTH, _BOTH + _ONLY_FIRST),
            after_other=counted(_ONLY_SECOND, _ONLY_SECOND + _NEITHER),
        ),
    ),
    Number(
        msg("Given nothing"),
        msg(
            "The first card is kept out, but face down. Nobody looks. "
            "What is the chance that the second is an ace?"
        ),
        id="given-nothing",
        show=_KEPT_OUT,
        answer=Fraction(_BOTH + _ONLY_SECOND, _PAIRS),
        wrong={
            Fraction(4, 51): msg("That assumes the hidden card is not an ace. It might be."),
            Fraction(3, 51): msg("That assumes the hidden card is an ace. It might not be."),
            Fraction(_BOTH, _PAIRS): msg("That counts only the pairs with two aces."),
        },
        hints=[msg("You could be in either row, so use the row called All.")],
        explain=msg(
            "{chance}, the same as for the first card. A chance changes with what you **know**.",
            chance=counted(_BOTH + _ONLY_SECOND, _PAIRS),
        ),
    ),
    Question(
        msg("Independent?"),
        msg(
            "Events are **independent** if knowing one does not change the chance of the other. "
            "With the card put back, are “first is an ace” and “second is an ace” independent?"
        ),
        id="independent",
        show=_PUT_BACK,
        answer=msg("Yes: the rows have equal shares"),
        wrong={
            msg("No: the rows have different counts"): msg(
                "The rows differ in size. Compare shares, not counts."
            ),
            msg("No: both can happen together"): msg(
                "Independent events can happen together. Events that cannot are called mutually exclusive."
            ),
            msg("Yes: two draws are always independent"): msg(
                "Not always. With the card kept out, the shares differed."
            ),
        },
        hints=[msg("In each row, divide the first count by the total.")],
        explain=msg(
            "16 of 208 and 192 of 2,496 are both 1/13. The first card tells you nothing about the second."
        ),
    ),
    Number(
        msg("Two aces"),
        msg("Draw a card, put it back, shuffle and draw again. What is the chance that **both** are aces?"),
        id="two-aces",
        show=_PUT_BACK,
        answer=_FRESH["1"] ** 2,
        wrong={
            2 * _FRESH["1"]: msg("Adding makes it bigger. But two aces must be rarer than one."),
            _FRESH["1"]: msg("That is the chance of the second ace, once the first has come."),
            Fraction(_BOTH, _PAIRS): msg("That is right when the first card is kept out. Here it goes back."),
        },
        hints=[msg("Nothing is given, so pick from all the pairs in the table.")],
        explain=msg(
            "{chance}. For independent events you can just multiply: 1/13 × 1/13.",
            chance=counted(4 * 4, 52 * 52),
        ),
    ),
    Prediction(
        msg("Thirteen tries"),
        msg(
            "An ace has a chance of 1 in 13. "
            "Draw 13 times, putting each back. How likely is at least one ace?"
        ),
        id="predict-thirteen",
        show=Cards(["??"] * 13),
        between=(0, 100),
        unit="%",
        reasons=[msg("13 × 1/13 makes 1"), msg("All 13 could miss"), msg("It happens or it does not")],
    ),
    explore(
        msg("One in thirteen"),
        msg("Deal a few, and then run 1,000. Tick **Exact answer** to check."),
        id="thirteen",
        recall=["predict-thirteen"],
        activity=lab(_THIRTEEN, charts=["bars", "running"], sizes=[1, 100, 1000], controls=["exact"]),
        aims=[runs(1000), sees_exact()],
        explain=msg(
            "All miss with chance 12/13 × 12/13 × …, 13 times over: {none}. "
            "That leaves {some}. “1 in 13” is an average, not a promise.",
            none=percent(_FRESH["0"] ** 13),
            some=percent(exact_value(_THIRTEEN) or 0),
        ),
    ),
    Question(
        msg("Five reds running"),
        msg("A fair deck gave these, each put back and shuffled in. Which colour is more likely next?"),
        id="five-reds",
        show=Cards("4H JD 9H 2D QH ??"),
        answer=msg("Neither"),
        wrong={
            msg("Black: it is due"): msg(
                "The deck still holds 26 of each colour. It owes nobody a black card."
            ),
            msg("Red: it is on a run"): msg("Runs happen by chance, but they do not change the next draw."),
        },
        hints=[msg("What is in the deck now?")],
        explain=msg("Each has 26 of 52. Early luck is never paid back. It just gets swamped by later draws."),
    ),
    Question(
        msg("When is “due” true?"),
        msg("In which of these has the wait really raised the chance?"),
        id="when-due",
        recall=["predict-kept-out", "predict-put-back"],
        answer=msg("Ten raffle tickets are gone, but not yours"),
        wrong={
            msg("A fair die has not shown a six for ten rolls"): msg(
                "A die keeps all six faces, like a deck with replacement."
            ),
            msg("A fair coin has shown ten heads"): msg(
                "No heads get used up. The next toss is independent."
            ),
            msg("You have lost ten freshly shuffled games of War"): msg(
                "Each game starts with a whole deck, shuffled anew."
            ),
        },
        hints=[msg("Where does something get used up?")],
        explain=msg("Ask: has what I draw from changed? If not, nothing is due."),
    ),
    Practice(msg("Kept out or put back?"), id="practice", kinds=[ace_kept_out, ace_put_back], target=3),
]
