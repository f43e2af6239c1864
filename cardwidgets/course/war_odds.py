"""How likely is a war? A chance is estimated by trials, and then found by counting."""

from fractions import Fraction

from cardengine import msg, odds
from cardwidgets.activities.lab import Experiment
from cardwidgets.activities.lab.stats import exact_text
from cardwidgets.activities.lessons import Cards, Number, Practice, Prediction, Question
from cardwidgets.course._drills import AS_FRACTION, small_deck_tie
from cardwidgets.course._experiments import explore, lab, runs, sees, sees_exact
from cardwidgets.course._figures import counted, spread

TITLE = msg("How likely is a war?")

_PAIR = Experiment("draw", measure="tie", label=msg("Shuffle, and turn up two cards"))
_TIE, _AGAIN, _TWICE = odds.tie(), odds.tie("7H 7S"), odds.tie_run(2)["all ties"]
_TIES, _PAIRS = _TIE.counts["tie"], _TIE.total

STEPS = [
    Prediction(
        msg("How often is there a war?"),
        msg(
            "In War, two cards of one rank **tie**, and that starts a war. "
            "Shuffle and turn up two cards, 100 times over. How many ties do you expect?"
        ),
        id="predict-ties",
        show=Cards("7H 7S", msg("A tie")),
        between=(0, 100),
        reasons=[msg("There are 13 ranks"), msg("It ties or it does not"), msg("I have played War")],
    ),
    explore(
        msg("Try it by hand"),
        msg("Each press of **Run 1** shuffles and turns up two cards. That is one **trial**. Do 20."),
        id="by-hand",
        recall=["predict-ties"],
        activity=lab(_PAIR, charts=["dots"], sizes=[1]),
        aims=[runs(20, at_a_time=1)],
        explain=msg(
            "Each dot is one trial. Ask two neighbours how many ties they got, and add yours to theirs."
        ),
    ),
    Number(
        msg("A share of the trials"),
        msg("Mia did 20 trials and got 3 ties. What share of her trials were ties?"),
        id="share",
        show=Cards("4C 4H JD JS 9S 9C", msg("Mia's three ties")),
        answer=Fraction(3, 20),
        wrong={
            Fraction(3, 17): msg("That compares the ties with the other trials. Compare them with all 20."),
            Fraction(17, 20): msg("That is the share that did not tie."),
            3: msg("That is the count. A share says how many out of how many, such as 1/4."),
        },
        hints=[AS_FRACTION],
        explain=msg(
            "{share}. This share is called the **relative frequency**. It is Mia's estimate of the chance.",
            share=counted(3, 20),
        ),
    ),
    Question(
        msg("Who is right?"),
        msg(
            "Mia got 3 ties in 20 trials. "
            "Sam, with the same kind of deck, got none in 20. What does that show?"
        ),
        id="small-samples",
        answer=msg("20 trials are too few"),
        wrong={
            msg("The chance is 3 in 20"): msg("Sam could just as well say 0 in 20. Small samples disagree."),
            msg("Sam's deck cannot tie"): msg("His deck has four of each rank too. Not yet is not never."),
            msg("Mia is a luckier person"): msg("The cards do not know who deals. Next time they may swap."),
        },
        hints=[msg("Would they get the same counts if they both did it again?")],
        explain=msg("Small samples jump about. To do better, we need many more trials."),
    ),
    explore(
        msg("Let the machine deal"),
        msg("You and Mia do the same experiment. Run 100 and compare your lines. Then go on to 10,000."),
        id="by-machine",
        recall=["predict-ties"],
        activity=lab(
            *(_PAIR.changed(label=name) for name in (msg("You"), msg("Mia"))),
            charts=["running"],
            sizes=[1, 100, 10_000],
            controls=["reset"],
        ),
        aims=[runs(10_000)],
        explain=msg(
            "Each line is a share of ties so far. Its band is a **95% interval**: a range for the "
            "true chance. About 19 in 20 such ranges catch it."
        ),
    ),
    Question(
        msg("Why do lines settle?"),
        msg("Lines like these swing at first, and then flatten. Why?"),
        id="settling",
        keep="by-machine",
        answer=msg("Each new trial counts for less"),
        wrong={
            msg("The deck makes up for missing ties"): msg(
                "Every trial has a fresh shuffle. Nothing keeps count."
            ),
            msg("Later trials are less random"): msg("Trial 10,000 is shuffled just like trial 1."),
        },
        hints=[msg("Add one tie to 1 of 10. Then add one tie to 100 of 1,000.")],
        explain=msg(
            "One more trial hardly changes a share of thousands, so it closes in on the true chance. "
            "Next, you find it exactly."
        ),
    ),
    Number(
        msg("Count the cards"),
        msg(
            "The first card is 7H. Each card left is equally likely to be next. What is the chance of a tie?"
        ),
        id="count-cards",
        show=spread(msg("The deck, with the first card out"), out="7H"),
        then=spread(counted(3, 51), out="7H", lit=lambda card: card.rank == 7),
        answer=_TIE["tie"],
        wrong={
            Fraction(4, 52): msg("1 in 13 is right for a whole deck. But one of the sevens is already out."),
            Fraction(3, 52): msg("Three sevens are left, yes. But are there still 52 cards?"),
            Fraction(4, 51): msg("51 cards are left, yes. But 7H cannot tie with itself."),
            Fraction(1, 2): msg("There are two outcomes, but far more cards miss than tie."),
        },
        hints=[AS_FRACTION, msg("How many sevens are left? How many cards are left?")],
        explain=msg("{chance}. It is the same whichever card comes first.", chance=counted(3, 51)),
    ),
    Number(
        msg("Count every pair"),
        msg(
            "The first player (seat 1) turns up any card, and seat 2 any other. In how many ways can "
            "that happen?"
        ),
        id="count-pairs",
        show=[Cards("7H KS", msg("One way")), Cards("KS 7H", msg("Another way"))],
        answer=_PAIRS,
        wrong={
            52 * 52: msg("That lets both seats turn up the very same card."),
            52 + 51: msg("Each first card has 51 partners of its own, so multiply."),
            _PAIRS // 2: msg("Here order counts: who has which card matters in War."),
        },
        hints=[msg("There are 52 first cards. How many second cards go with each?")],
        explain=msg(
            "52 × 51 = {pairs:,} pairs of cards, tied or not. They are all equally likely, and make "
            "up the **sample space**.",
            pairs=_PAIRS,
        ),
    ),
    explore(
        msg("See them all"),
        msg(
            "Each tiny square is one way to turn up two cards. Find the ties. Then run 10,000 trials, "
            "and press **Estimate**."
        ),
        id="all-pairs",
        recall=["predict-ties"],
        activity=lab(_PAIR, charts=["grid", "running"], sizes=[100, 10_000], exact=True),
        aims=[runs(10_000), sees("running")],
        explain=msg(
            "Each of 52 cards has 3 partners that tie: {chance}. That is about {n} in 100.",
            chance=counted(_TIES, _PAIRS),
            n=round(100 * _TIE["tie"]),
        ),
    ),
    Number(
        msg("Use the chance"),
        msg("The chance of a tie is 1/17. A class does 340 trials. About how many ties should it expect?"),
        id="expected-ties",
        answer=340 * _TIE["tie"],
        wrong={
            17: msg("1/17 means about one tie in every 17 trials. How many 17s make 340?"),
            26: msg("That uses 1 in 13. With the first card out, it is 1 in 17."),
            170: msg("That would make a tie as likely as no tie."),
        },
        hints=[msg("Find one seventeenth of 340.")],
        explain=msg("340 ÷ 17 = 20. That is an average: 16 or 24 ties would be no surprise."),
    ),
    Number(
        msg("Win, lose or tie"),
        msg("What is the chance that seat 1 turns up the **higher** card?"),
        id="higher-card",
        show=[
            Cards("KS 7H", msg("Seat 1 is higher")),
            Cards("7H KS", msg("Seat 2 is higher")),
            Cards("7H 7S", msg("A tie")),
        ],
        answer=_TIE["no tie"] / 2,
        wrong={
            Fraction(1, 2): msg("Nearly. But two halves would leave no room for ties."),
            Fraction(1, 3): msg("There are three outcomes, but a tie is much rarer than the other two."),
            _TIE["no tie"]: msg("That is the chance of no tie. The two seats share it."),
        },
        hints=[msg("The three chances add up to 1. Take away the tie, and share out the rest.")],
        explain=msg(
            "No tie has the chance 1 − 1/17 = 16/17. Half of that is seat 1's: {chance}.",
            chance=counted(_TIE.counts["no tie"] // 2, _PAIRS),
        ),
    ),
    Prediction(
        msg("Put the first card back"),
        msg("Now note the first card, and shuffle it back in before you draw the second. A tie becomes…"),
        id="predict-put-back",
        show=Cards("7H ??"),
        options=[msg("More likely"), msg("Less likely"), msg("Just as likely")],
        reasons=[msg("More cards could tie"), msg("More cards could miss"), msg("One card changes nothing")],
    ),
    explore(
        msg("1 in 17, or 1 in 13?"),
        msg("Run both ways 10,000 times. Then tick **Exact answer**."),
        id="put-back",
        recall=["predict-put-back"],
        activity=lab(
            _PAIR.changed(label=msg("Kept out")),
            _PAIR.changed(label=msg("Put back"), replace=True),
            charts=["running"],
            sizes=[100, 10_000],
            controls=["exact"],
        ),
        aims=[runs(10_000), sees_exact()],
        explain=msg(
            "Putting the card back makes a tie more likely: {chance}. War keeps it out, so there it "
            "is 1 in 17.",
            chance=counted(4, 52),
        ),
    ),
    Prediction(
        msg("A second tie"),
        msg(
            "Two cards have tied. Each player lays three face down and turns up one more. Compared "
            "with the first flip, a tie is now…"
        ),
        id="predict-second",
        show=[Cards("7H ?? ?? ?? ??", msg("Seat 1")), Cards("7S ?? ?? ?? ??", msg("Seat 2"))],
        options=[msg("Much less likely"), msg("About as likely"), msg("Much more likely")],
        reasons=[
            msg("Rare things do not repeat"),
            msg("Ties come in runs"),
            msg("The deck has hardly changed"),
        ],
    ),
    explore(
        msg("Grow a tree"),
        msg(
            "Each trial turns up two pairs. "
            "Unseen face-down cards change no chances, so we skip them. Run 10,000."
        ),
        id="tree",
        recall=["predict-second"],
        activity=lab(
            Experiment("draw", draws=4, measure="second_tie", by="tie", label=msg("Two pairs in a row")),
            charts=["tree"],
            sizes=[1, 10_000, 100_000],
        ),
        aims=[runs(10_000)],
        explain=msg(
            "Only the Tie branch tells you about a tie **after** a tie. About 600 trials in 10,000 "
            "reach it, so its share may be 2 points off. Next, count it exactly."
        ),
    ),
    Number(
        msg("Count the second tie"),
        msg(
            "7H and 7S are out, which leaves 50 × 49 = {pairs:,} ways to turn up two cards, in order. "
            "How many of them tie?",
            pairs=_AGAIN.total,
        ),
        id="count-second",
        show=spread(msg("The deck after a tie"), out="7H 7S"),
        then=spread(
            msg("Each marked seven has 1 partner. Every other card has 3."),
            "7H 7S",
            lambda card: card.rank == 7,
        ),
        answer=_AGAIN.counts["tie"],
        wrong={
            48 * 3: msg("Good, but the two sevens that are left can tie as well."),
            50 * 3: msg("Most cards have three partners left, but a seven has only one."),
            _TIES: msg("That is the count for a whole deck. Two sevens are out."),
            _AGAIN.counts["tie"] // 2: msg("Count each tie in both orders, as the pairs were counted."),
        },
        hints=[msg("48 cards still have 3 partners each. How many partners has each seven?")],
        explain=msg(
            "48 × 3 + 2 × 1 ties: {chance}. That is a tiny bit **more** than the first tie's {first}.",
            chance=counted(_AGAIN.counts["tie"], _AGAIN.total),
            first=exact_text(_TIE["tie"]),
        ),
    ),
    Question(
        msg("Two ties in a row"),
        msg("Go back to before any card is turned. What is the chance that **both** pairs tie?"),
        id="both-ties",
        keep="tree",
        answer=msg("{first} × {second}", first=_TIE["tie"], second=_AGAIN["tie"]),
        wrong={
            msg("{first} + {second}", first=_TIE["tie"], second=_AGAIN["tie"]): msg(
                "Adding makes it bigger. But two ties must be rarer than one."
            ),
            msg("{first} × {second}", first=_TIE["tie"], second=_TIE["tie"]): msg(
                "Very close, but the first tie takes two cards out, which changes the second chance."
            ),
            str(_AGAIN["tie"]): msg(
                "That is the chance once the first tie has happened. It has to happen first."
            ),
        },
        hints=[msg("Only a share of the trials tie, and only a share of those tie again.")],
        explain=msg(
            "{first} of trials tie, and {second} of those tie again. Multiply along the branches: "
            "{chance}, or about 1 in {n}.",
            first=_TIE["tie"],
            second=_AGAIN["tie"],
            chance=exact_text(_TWICE),
            n=round(1 / _TWICE),
        ),
    ),
    Practice(msg("Count for yourself"), id="practice", kinds=[small_deck_tie], target=3),
]
