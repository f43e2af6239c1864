"""Are all matches equal? Counting Split's matches, and designing points that are fair."""

from collections.abc import Sequence
from fractions import Fraction

from cardengine import Card, Text, msg, odds
from cardengine.matches import strength_of
from cardwidgets.activities import Action
from cardwidgets.activities.lab import Experiment
from cardwidgets.activities.lab.stats import decimal, exact_text, percent
from cardwidgets.activities.lessons import Halves, Number, PickCards, Practice, Prediction, Question
from cardwidgets.course._drills import AS_FRACTION, next_match
from cardwidgets.course._experiments import explore, lab, runs, sees, sees_exact, until
from cardwidgets.course._figures import counted, spread
from cardwidgets.course._points import WAYS, PointsActivity

TITLE = msg("Are all matches equal?")

_HELD = Card("7H")
_PAIR = Experiment("draw", deck="split", measure="match", label=msg("Shuffle, and turn up two halves"))
_LEFT = sum(WAYS.values())
_ANY = _LEFT - WAYS["none"]
_NINE = odds.hand()
_MEAN = sum(int(matches) * chance for matches, chance in _NINE.chances.items())
_KINDS = Halves("7H+7S 7D+7H 7H+7H", named=True)
_EARNED = WAYS["weak"] * 1 + WAYS["strong"] * 2 + WAYS["perfect"] * 4


def _why_not_weak(picked: Sequence[Card]) -> Text | None:
    strengths = [strength_of(_HELD, card) for card in picked]
    if "perfect" in strengths:
        return msg("The other 7H is identical to yours, so that match is perfect.")
    if "strong" in strengths:
        return msg("7D is the same colour as yours, so that match is strong.")
    if len(picked) < WAYS["weak"]:
        return msg("There are more. Each black seven counts, and so does its twin.")
    return None


def _points(**points: int) -> list[Action]:
    return [{"type": "points", "name": name, "value": value} for name, value in points.items()]


STEPS = [
    Prediction(
        msg("Which match comes most?"),
        msg(
            "Split has 104 halves: every card twice. Two of one rank make a match. "
            "Turn up two at random. Which match is likeliest?"
        ),
        id="predict-kind",
        show=_KINDS,
        options=[
            msg("Weak: different colours"),
            msg("Strong: same colour, other suit"),
            msg("Perfect: identical"),
            msg("All equally likely"),
        ],
        reasons=[
            msg("Three kinds, so a third each"),
            msg("Some have more ways to happen"),
            msg("I have played Split"),
        ],
    ),
    explore(
        msg("Try it by hand"),
        msg("Each press of **Run 1** shuffles and turns up two halves. Do it 15 times."),
        id="by-hand",
        recall=["predict-kind"],
        activity=lab(_PAIR, charts=["dots"], sizes=[1]),
        aims=[runs(15, at_a_time=1)],
        explain=msg(
            "Matches are rare, so 15 trials cannot rank them. Has anyone in the room had a perfect one?"
        ),
    ),
    explore(
        msg("Let the machine deal"),
        msg("Run 10,000 trials. Then press **Table**, and compare the three kinds of match."),
        id="by-machine",
        recall=["predict-kind"],
        activity=lab(_PAIR, charts=["bars", "table"], sizes=[100, 10_000]),
        aims=[runs(10_000), sees("table")],
        explain=msg(
            "About how many times as many weak matches as perfect ones did you get? Counting will show why."
        ),
    ),
    PickCards(
        msg("Find the partners"),
        msg(
            "You hold 7H. These are all the other sevens. "
            "Pick **every** one that makes a **weak** match with it."
        ),
        id="partners",
        show=Halves([_HELD], msg("Your half")),
        cards=Halves("7C 7C 7D 7D 7H 7S 7S"),
        count=None,
        why_not=_why_not_weak,
        hints=[msg("A weak match has one red half and one black.")],
        explain=msg(
            "**{weak}** make a weak match, **{strong}** a strong one, and just **{perfect}** a perfect one.",
            **WAYS,
        ),
    ),
    Number(
        msg("A perfect match"),
        msg("You hold 7H, and draw one more half. What is the chance of a **perfect** match?"),
        id="perfect",
        show=spread(msg("The deck, with your half out"), out=_HELD, copies=2),
        then=spread(counted(WAYS["perfect"], _LEFT), out=_HELD, lit=lambda card: card == _HELD, copies=2),
        answer=odds.match()["perfect"],
        wrong={
            Fraction(1, 3): msg(
                "There are three strengths, but they are not equally likely. Count the halves."
            ),
            Fraction(1, 4): msg(
                "There are four outcomes, but they are not equally likely. Count the halves."
            ),
            Fraction(1, _ANY): msg("That counts only the sevens. You could draw any half."),
            Fraction(2, _LEFT + 1): msg("There were two 7H in 104, but one of them is in your hand."),
            Fraction(1, _LEFT + 1): msg("One 7H is left, yes. But are there still 104 halves?"),
        },
        hints=[AS_FRACTION],
        explain=msg(
            "{chance}. It is the **halves** that are equally likely, not the kinds of match.",
            chance=counted(WAYS["perfect"], _LEFT),
        ),
    ),
    Number(
        msg("Any match at all"),
        msg("You hold 7H, and draw one more half. What is the chance of **any** match?"),
        id="any-match",
        show=spread(msg("The deck, with your half out"), out=_HELD, copies=2),
        then=spread(counted(_ANY, _LEFT), out=_HELD, lit=lambda card: card.rank == _HELD.rank, copies=2),
        answer=1 - odds.match()["none"],
        wrong={
            Fraction(3, 4): msg(
                "Three of the four outcomes are matches, but “no match” has far more halves."
            ),
            Fraction(8, _LEFT + 1): msg("There were 8 sevens in 104, but one of them is in your hand."),
            Fraction(_ANY, _LEFT + 1): msg("Seven are left, yes. But are there still 104 halves?"),
            odds.tie()["tie"]: msg("That is a tie in War. This deck has every card twice."),
        },
        hints=[AS_FRACTION],
        explain=msg(
            "1 + 2 + 4 partners: {chance}. You can add, because no half makes two kinds of match.",
            chance=counted(_ANY, _LEFT),
        ),
    ),
    explore(
        msg("Every pair at once"),
        msg(
            "Each tiny square is one of the 104 × 103 pairs. "
            "Find the matches. Then run 10,000, and check in the **Table**."
        ),
        id="all-pairs",
        recall=["predict-kind"],
        activity=lab(_PAIR, charts=["grid", "table"], sizes=[10_000], exact=True),
        aims=[runs(10_000), sees("table")],
        explain=msg(
            "Whichever half comes first, {perfect}, {strong} and {weak} of the other 103 match it, "
            "and {none} do not.",
            **WAYS,
        ),
    ),
    Number(
        msg("Given a match"),
        msg(
            "A friend turns up two halves, and says: “They match!” "
            "What is the chance that the match is **weak**?"
        ),
        id="given-match",
        show=[
            Halves([_HELD], msg("Say the first is this")),
            Halves("7C 7C 7D 7D 7H 7S 7S", msg("Then the second is one of these")),
        ],
        answer=Fraction(WAYS["weak"], _ANY),
        wrong={
            Fraction(1, 3): msg("There are three strengths, but they have different numbers of partners."),
            Fraction(WAYS["weak"], _LEFT): msg(
                "That was the chance before your friend spoke. Now only the sevens count."
            ),
            Fraction(1, 2): msg("Half of all the sevens are black, but a red one is already out."),
        },
        hints=[AS_FRACTION],
        explain=msg(
            "{chance}. Weak matches outnumber strong and perfect ones put together.",
            chance=counted(WAYS["weak"], _ANY),
        ),
    ),
    Prediction(
        msg("A hand of nine"),
        msg(
            "Two halves match only {chance} of the time. "
            "A hand has nine. How likely is it to hold at least one match?",
            chance=percent(Fraction(_ANY, _LEFT), 0),
        ),
        id="predict-hand",
        show=Halves(["??"] * 9),
        between=(0, 100),
        unit="%",
        reasons=[
            msg("Matches are rare"),
            msg("Nine halves, so nine chances"),
            msg("Any half can pair with any other"),
        ],
    ),
    Number(
        msg("Count a hand"),
        msg("How many matches can you lay from this hand? Each half can be used only once."),
        id="count-hand",
        show=Halves("4C 9H KD 4H 2S KD 4S JC 6D"),
        then=Halves("4C+4S KD+KD 4H 2S 6D 9H JC"),
        answer=2,
        wrong={
            1: msg("Look again. A match needs only the same rank, and there is another."),
            3: msg("Three 4s make only one match. The third has no partner left."),
            4: msg("The three 4s could pair up in three ways, but you can lay only one."),
        },
        hints=[msg("Sort the hand by rank.")],
        explain=msg("Two 4s and the two kings. The machine will count each hand in this way."),
    ),
    explore(
        msg("A thousand hands"),
        msg("Deal a few hands, and count their matches. Then run 1,000, and tick **Exact answer**."),
        id="hands",
        recall=["predict-hand"],
        activity=lab(
            Experiment(
                "draw", deck="split", draws=9, measure="matches", event=">= 1", label=msg("A hand of nine")
            ),
            charts=["dots", "bars"],
            sizes=[1, 100, 1000],
            controls=["exact"],
        ),
        aims=[runs(1000), sees_exact()],
        explain=msg(
            "In the long run only {none} of hands have no match, so {some} have one or more. Nine "
            "halves make 36 pairs that could match: 9 × 8, halved because that counts each pair in "
            "both orders.",
            none=percent(_NINE["0"]),
            some=percent(1 - _NINE["0"]),
        ),
    ),
    Question(
        msg("An impossible average?"),
        msg(
            "The **expected** number of matches in a hand is {mean}. What does that mean?",
            mean=decimal(_MEAN),
        ),
        id="expected-matches",
        keep="hands",
        answer=msg("On average, 100 hands hold {n}", n=round(100 * _MEAN)),
        wrong={
            msg("It is wrong: matches are whole"): msg(
                "Each hand has a whole number. Their mean need not be whole."
            ),
            msg("Nearly every hand has 2 matches"): msg(
                "2 is the likeliest count, but only {share} of hands have it.", share=percent(_NINE["2"], 0)
            ),
        },
        hints=[msg("Think of a mean over many hands.")],
        explain=msg(
            "An **expected value** is a long-run mean. Multiply each count by its chance, and add them up."
        ),
    ),
    explore(
        msg("Pay for rarity"),
        msg(
            "In Split, strength earns bonuses. Suppose it earned points. Choose whole numbers, so "
            "that all three kinds earn **the same** in the long run."
        ),
        id="equal-earnings",
        activity=lambda seed: PointsActivity(seed, dealer=False),
        aims=[
            until(
                lambda design: len(set(design.earnings.values())) == 1,
                msg("Make the three bars the same length."),
                *_points(perfect=4),
            )
        ],
        hints=[msg("A perfect match has a quarter as many ways as a weak one.")],
        explain=msg("Half as likely, twice the points. Any whole points in the ratio 1 : 2 : 4 will do."),
    ),
    Number(
        msg("Points per turn"),
        msg(
            "Weak scores 1, strong 2, perfect 4 and no match 0. "
            "A turn is two halves from a whole deck. What is the expected score for one turn?"
        ),
        id="expected-points",
        show=_KINDS,
        answer=Fraction(_EARNED, _LEFT),
        wrong={
            Fraction(1 + 2 + 4, 3): msg(
                "That treats the three kinds as equally likely, and forgets “no match”."
            ),
            Fraction(1 + 2 + 4, 4): msg(
                "That treats the four outcomes as equally likely. Weigh each by its ways."
            ),
            Fraction(_EARNED, _ANY): msg("That is the mean score of a match. Most turns make none."),
            Fraction(_ANY, _LEFT): msg(
                "That is the chance of a match. Multiply each kind's ways by its points."
            ),
            _EARNED: msg("That is the total for 103 turns. Share it among them."),
        },
        hints=[
            msg(
                "On average, 103 turns give 4 weak, 2 strong and 1 perfect. "
                "Total their points. Type a fraction."
            )
        ],
        explain=msg(
            "(4 × 1 + 2 × 2 + 1 × 4) ÷ 103 = {mean} points a turn.",
            mean=exact_text(Fraction(_EARNED, _LEFT), share=False),
        ),
    ),
    explore(
        msg("Design a fair game"),
        msg(
            "Now the dealer scores 1 whenever there is no match. "
            "Set your points so that the game is **fair**: both sides expect the same. Then try it."
        ),
        id="fair-game",
        activity=lambda seed: PointsActivity(seed, dealer=True),
        aims=[
            until(
                lambda design: sum(design.earnings.values()) == WAYS["none"],
                msg("Make your three bars add up to the dealer's {n}.", n=WAYS["none"]),
                *_points(weak=8, strong=16, perfect=32),
            ),
            until(lambda design: design.turns, msg("That is fair. Now play some turns."), {"type": "play"}),
        ],
        hints=[msg("1, 2 and 4 points earn 12 in all. How many times bigger must they be?")],
        explain=msg(
            "Both sides expect {n} points in 103 turns. "
            "There are many fair designs: compare yours with a neighbour's.",
            n=WAYS["none"],
        ),
    ),
    Question(
        msg("Fair, but losing"),
        msg(
            "Sam's points are fair, yet after 100 turns he is 30 points behind the dealer. "
            "What does that show?"
        ),
        id="fair-not-level",
        keep="fair-game",
        answer=msg("Nothing odd: fair means equal on average"),
        wrong={
            msg("His game cannot be fair"): msg(
                "A few matches more or fewer swing the score a long way. Play some more turns and see."
            ),
            msg("He is now due to catch up"): msg(
                "Each turn has a fresh shuffle. "
                "From here both expect the same, so he expects to stay 30 behind."
            ),
        },
        hints=[msg("Does a fair game have to end level?")],
        explain=msg("Counting tells you whether a game is fair. One short game cannot."),
    ),
    Practice(msg("Count your chances"), id="practice", kinds=[next_match], target=2),
]
