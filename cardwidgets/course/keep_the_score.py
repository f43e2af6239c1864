"""Keep the score: where every point on Split's pad comes from."""

from cardengine import Marks, Text, msg
from cardwidgets.activities.lessons import (
    Halves,
    Number,
    PadFigure,
    PickBoxes,
    Play,
    Practice,
    Prediction,
    Question,
    finishes,
)
from cardwidgets.activities.lessons.practice.scoring import (
    PAD,
    READ_HINT,
    error_in,
    mark_for,
    slips,
    total_after,
    total_of,
)
from cardwidgets.course._staging import split_deal

TITLE = msg("Keep the score")

_ROWS = ("A", "K", "7", "2")
_TWO_SEVENS = Marks({"7": 2})
_SAME, _SPREAD = Marks({"4": 3}), Marks({"A": 1, "K": 1})
_MIXED = Marks({"A": 1, "9": 3}, negatives=2)
_ADA, _BEN = Marks({"K": 2, "5": 1}, negatives=1), Marks({"A": 1, "8": 2, "3": 1}, negatives=3)


def _first_open_boxes(
    marks: Marks, rows: tuple[str, ...], title: Text, text: Text, **options: object
) -> PickBoxes:
    counts = {**marks.rows, "negative": marks.negatives}

    def why_not(row: str, place: int) -> Text:
        if not counts.get(row):
            return msg("That row has no marks, so it is worth nothing.")
        if place < counts[row]:
            return msg("That box is crossed out. Look for the first one that is not.")
        return msg("That box is open, but it is not the first open one in its row.")

    step = PickBoxes(
        title,
        text,
        pad=PadFigure(marks, rows),
        then=PadFigure(marks, rows, working=True),
        answer=[(row, count) for row, count in counts.items() if count],
        why_not=why_not,
        hints=[READ_HINT],
    )
    return step.replace(**options)


STEPS = [
    mark_for(
        Marks({}),
        "7D+7H",
        _ROWS,
        id="first-mark",
        text=msg(
            "After a round, each of your matches crosses out **one box**: the first open one in its row, "
            "from the left. Which box, for these sevens?"
        ),
        rules=["split.marking"],
    ),
    mark_for(Marks({"7": 1}), "7C+7H", _ROWS, id="second-mark", title=msg("More sevens")),
    _first_open_boxes(
        _TWO_SEVENS,
        _ROWS,
        msg("What is a row worth?"),
        msg("A row is worth its **first open box**. Pick the box that tells what your sevens are worth."),
        id="first-open-box",
        explain=msg("Two matches of sevens are worth **{points}** in all.", points=PAD.score(_TWO_SEVENS)),
        rules=["split.score"],
    ),
    Question(
        msg("Does strength score?"),
        msg("Which of these matches is worth more on the pad?"),
        id="strength-scores-nothing",
        show=[Halves("9H+9H 9C+9D", named=True), PadFigure(Marks({}), ["9"])],
        answer=msg("They are worth the same"),
        wrong={
            msg("The perfect match"): msg("It earned a better bonus, but the pad has just one row for 9s."),
            msg("The weak match"): msg("The pad does not care about colours. It has one row for 9s."),
        },
        order=[msg("The perfect match"), msg("The weak match"), msg("They are worth the same")],
        hints=[msg("Can you find weak, strong or perfect anywhere on the pad?")],
        explain=msg("Strength earns **bonuses, not points**. Only the rank counts on the pad."),
        rules=["split.pad"],
    ),
    Prediction(
        msg("Low cards or high?"),
        msg("Ada has three matches of 4s. Ben has aces and kings. Who do you think scores more?"),
        id="predict-rows",
        show=[Halves("4C+4D 4H+4S 4C+4S", msg("Ada")), Halves("AD+AH KC+KH", msg("Ben"))],
        options=[msg("Ada"), msg("Ben"), msg("They score the same")],
        reasons=[msg("High ranks score more"), msg("More matches score more"), msg("One rank builds up")],
    ),
    Number(
        msg("Read both pads"),
        msg("Here are their pads. How many points lie between Ada and Ben?"),
        id="compare-rows",
        recall=["predict-rows"],
        show=[PadFigure(_SAME, name=msg("Ada")), PadFigure(_SPREAD, name=msg("Ben"))],
        then=[
            PadFigure(_SAME, name=msg("Ada"), working=True),
            PadFigure(_SPREAD, name=msg("Ben"), working=True),
        ],
        answer=PAD.score(_SAME) - PAD.score(_SPREAD),
        wrong={
            PAD.score(_SAME): msg("That is Ada's score. Now take away Ben's."),
            PAD.score(_SPREAD): msg("That is Ben's score. How far is it from Ada's?"),
            PAD.score(_SPREAD) - PAD.score(_SAME): msg("Take the smaller score from the larger."),
        },
        hints=[READ_HINT, msg("Ben has two rows, so add his two boxes together.")],
        explain=msg("Ada is ahead. The row of 4s climbs faster and faster: **collecting one rank** pays."),
        rules=["split.pad"],
    ),
    Number(
        msg("Negative boxes"),
        msg(
            "Each card left in your hand crosses out a **negative box**. "
            "A perfect bonus has given you one already. "
            "How many will be crossed out in all?"
        ),
        id="negative-boxes",
        show=[Halves("AS 5D 2C", msg("Left in your hand")), PadFigure(Marks({"7": 2}, 1))],
        then=[
            Halves("AS 5D 2C", msg("Left in your hand")),
            PadFigure(Marks({"7": 2}, 4), working=True, before=Marks({"7": 2}, 1)),
        ],
        answer=4,
        wrong={
            3: msg("That is one for each card. The box from the perfect bonus stays too."),
            4 * PAD.negative: msg("That is what they cost. How many boxes is it?"),
        },
        hints=[msg("An ace costs no more than a 2: one card, one box.")],
        explain=msg("Each negative box costs {cost} points, whatever the card.", cost=PAD.negative),
        rules=["split.marking"],
    ),
    _first_open_boxes(
        _MIXED,
        ("A", "K", "9"),
        msg("Find the boxes that count"),
        msg("Pick the first open box of each marked row, the negative row too."),
        id="boxes-that-count",
        explain=msg("**Add** the upper rows and **subtract** the negative box. That is your score."),
        rules=["split.score"],
    ),
    total_of(Marks({"Q": 2, "6": 1, "2": 1}, negatives=3), id="first-total", rules=["split.score"]),
    total_of(
        Marks({"3": 1}, negatives=7),
        id="below-zero",
        title=msg("A bad round"),
        text=msg("What is this player's score? A score can fall below zero."),
    ),
    Practice(
        msg("Pad practice"),
        msg("Marks and totals."),
        id="practise-pads",
        kinds=["score-pad", "next-mark", "score-pad"],
        target=4,
    ),
    total_after(Marks({}), "JC+JH JD+JD 5C+5S", "9H 2S", id="round-one", title=msg("Score round 1")),
    error_in(Marks({"K": 2, "8": 2}, negatives=2), "KS+KS 8C+8D 8H+8S", "3D QC", id="find-error"),
    total_after(
        Marks({"J": 2, "5": 1}, negatives=2),
        "JH+JS AC+AS",
        "6D",
        id="round-two",
        title=msg("Score round 2"),
        text=msg(
            "Your marks **stay on the pad** for all three rounds. Add this round's. What is your score now?"
        ),
        explain=msg(
            "The new jacks carried on along the old row. Never add up the rounds: just read the pad."
        ),
        rules=["split.marks-stay"],
    ),
    Question(
        msg("Who deals next?"),
        msg(
            "Going out earns a player the next deal. If nobody goes out, the deal passes left. "
            "Ada dealt, Ben sits on her left, and Cai discarded her last card. Who deals next?"
        ),
        id="next-dealer",
        answer=msg("Cai"),
        wrong={
            msg("Ada"): msg("The oldest player deals only the first round."),
            msg("Ben"): msg("The deal passes left only when nobody went out."),
        },
        order=[msg("Ada"), msg("Ben"), msg("Cai")],
        hints=[msg("Did anyone go out?")],
        explain=msg(
            "**The player who went out** shuffles all the cards, matches too, and deals. "
            "If the pile ran out instead, the deal passes left."
        ),
        rules=["split.next-deal", "split.deal-passes"],
    ),
    Number(
        msg("The end of the row"),
        msg("You have marked five matches of 2s, and now you make a sixth. What is the row worth?"),
        id="sixth-mark",
        show=[Halves("2D+2S"), PadFigure(Marks({"2": 5}))],
        answer=PAD.score(Marks({"2": 6})),
        wrong=slips(
            PAD.score(Marks({"2": 6})),
            (0, msg("You lose nothing. The last box is never crossed out.")),
            (
                PAD.score(Marks({"2": 5})) + PAD.score(Marks({"2": 1})),
                msg("A full row does not start again."),
            ),
        ),
        hints=[msg("The last box of a row always stays open.")],
        explain=msg("A sixth mark adds nothing. The negative boxes, though, never run out."),
        rules=["split.pad-limits"],
    ),
    Practice(
        msg("Scorekeeper's test"),
        msg("Score whole rounds, and check other people's pads."),
        id="practise-rounds",
        kinds=["score-round", "find-error"],
        target=3,
    ),
    Question(
        msg("Who wins?"),
        msg("Three rounds are over. The **highest score** wins. Who is it?"),
        id="who-wins",
        show=[PadFigure(_ADA, name=msg("Ada")), PadFigure(_BEN, name=msg("Ben"))],
        then=[PadFigure(_ADA, name=msg("Ada"), working=True), PadFigure(_BEN, name=msg("Ben"), working=True)],
        answer=msg("They share the win"),
        wrong={
            msg("Ada"): msg("Ada has fewer negative boxes, but only the total counts. Work out both."),
            msg("Ben"): msg("Ben has more matches, but did you subtract his negative box?"),
        },
        order=[msg("Ada"), msg("Ben"), msg("They share the win")],
        hints=[READ_HINT],
        explain=msg("Both have {points}, and equal top scores share the win.", points=PAD.score(_ADA)),
        rules=["split.winning", "split.shared-win"],
    ),
    Play(
        msg("Play three rounds"),
        msg("These rounds are short, with five cards each. After each, watch where every point comes from."),
        id="three-rounds",
        game="split",
        deal=[
            split_deal("KH KS 7D 4C 9H", "7S", "4D 2S 9C JH 6S 3D", their_hand="QC QD 5H 8S 10D"),
            split_deal("KC KD 7H AS 3C", "AD", "7C 10H 3S 6H JS 8D", their_hand="QH QS 2C 5S 9D"),
            split_deal("7H 7S KD AC 6D", "KC", "AH 4S 6C 9S 3H JD", their_hand="QC QS 10C 10S 2H"),
        ],
        goal=finishes(),
        controls=["reference", "hint", "pads"],
        explain=msg("That was a whole game, scored to the last point. You are ready for real cards!"),
        rules=["split.game"],
    ),
]
