"""A turn of Split: drawing, playing and discarding, and how a round ends."""

from cardengine import msg
from cardwidgets.activities.lessons import (
    Halves,
    Play,
    Practice,
    Question,
    does,
    finishes,
    goes_out,
    makes,
    owns,
)
from cardwidgets.activities.lessons.practice.referee import EACH_SCENE, ruling
from cardwidgets.activities.lessons.practice.turns import takeable
from cardwidgets.course._staging import TOO_SOON, USE_THE_BONUS, split_deal

TITLE = msg("A turn of Split")

_ONE_DRAW = msg("You get one draw: from the pile or from the row. This time you need the row.")

STEPS = [
    Play(
        msg("Draw, then discard"),
        msg("Press the **pile** to draw a half. Then pick any half from your hand and **discard** it."),
        id="draw-discard",
        game="split",
        deal=split_deal(
            "2C 3H 5S 6D 8C 9H JS QD AC", "4D", "KH 7S 10C 4S 7D", their_hand="2D 3S 5H 6C 8D 9S JD QS AH"
        ),
        goal=does("discard"),
        hints=[msg("The pile is the face-down stack in the middle of the table.")],
        explain=msg("Every turn starts with a **draw** and ends with one **discard**, on top of the row."),
        rules=["split.draw", "split.discard"],
    ),
    Question(
        msg("Who starts?"),
        msg(
            "Ada is the oldest, so she deals nine halves each and turns one up to start the row. "
            "Ben sits on her left and Cai on her right. Who goes first?"
        ),
        id="who-starts",
        show=[
            Halves("??", msg("The pile")),
            Halves("4D", msg("The row")),
            Halves(["??"] * 9, msg("Each hand")),
        ],
        answer=msg("Ben"),
        wrong={
            msg("Ada"): msg("The dealer has the last turn, not the first."),
            msg("Cai"): msg("Play passes to the left, so Cai goes second."),
        },
        order=[msg("Ada"), msg("Ben"), msg("Cai")],
        hints=[msg("Everything in Split moves to the left.")],
        explain=msg("The player **left of the dealer** starts, and play passes left."),
        rules=["split.set-up", "split.order"],
    ),
    Play(
        msg("A whole turn"),
        msg("Between the draw and the discard, you may play. Draw, lay **two matches**, then discard."),
        id="whole-turn",
        game="split",
        deal=split_deal("6H 6S KC 9D 3S", "4D", "KD 7S 10C 2H"),
        goal=makes(count=2) & does("discard"),
        wrong={"discard": TOO_SOON},
        hints=[msg("A match is two halves of one rank. The half that you draw may help.")],
        explain=msg(
            "**Draw, play, discard.** You may play as many matches and upgrades as you like, or none."
        ),
        rules=["split.play"],
    ),
    Play(
        msg("Take from the row"),
        msg("Instead of the pile, you may draw from the **row**. Take QS and make a match with it."),
        id="take-top",
        game="split",
        deal=split_deal("QH 5C 9D", "3D 8C QS", "KD 7S 10C 2H"),
        goal=does("take") & makes(),
        wrong={"draw": _ONE_DRAW},
        hints=[msg("Press QS in the row. Then lay it with QH.")],
        explain=msg("You may take a card from the row only if you **play it at once**."),
        rules=["split.take"],
    ),
    Play(
        msg("Dig deeper"),
        msg("You can reach deeper into the row, at a price. Make a match of **aces**."),
        id="take-deep",
        game="split",
        deal=split_deal("AH 5C 9D", "3D AS 8C JH", "KD 7S 10C 2H"),
        goal=owns("AH+AS"),
        wrong={"draw": _ONE_DRAW},
        hints=[msg("Press AS in the row, and see what comes with it.")],
        explain=msg("You also get **every card on top of it**. Only the deepest one must be played."),
        rules=["split.take"],
    ),
    ruling(
        split_deal("AH 5C 5S 9D", "3D AS 8C", "KD 7S 10C"),
        ["take 2"],
        "match 5C+5S",
        id="taken-card-first",
        title=msg("First things first"),
        hints=[msg("A card from the row must be played at once.")],
        explain=msg("The deepest card that you take must be your **first** play. The 5s can follow it."),
        rules=["split.take-first"],
    ),
    Play(
        msg("Partners in the row"),
        msg("Nothing in the row fits your hand. Even so, you can take from it and lay a match. How?"),
        id="take-pair",
        game="split",
        deal=split_deal("QH 5C 9D", "3D 7C KH 7H", "2D 4S 10C 2H"),
        goal=does("take") & makes(),
        wrong={"draw": _ONE_DRAW},
        hints=[msg("Do any two cards in the row fit each other?"), msg("Take 7C, and 7H comes with it.")],
        explain=msg("The deepest card's partner may be one of the cards **taken with it**."),
        rules=["split.take-first"],
    ),
    Play(
        msg("Steal a match"),
        msg("You may upgrade **anyone's** match, even with a card from the row. Upgrade seat 2's kings."),
        id="steal",
        game="split",
        deal=split_deal("4H 5C 9D", "3D KD 8C", "2D 7S 10C 2H", theirs="KH+KS"),
        goal=owns("KD+KH"),
        wrong={"draw": _ONE_DRAW},
        hints=[msg("Take KD from the row. Pick it, then press seat 2's match.")],
        explain=msg("The match **moves to you**, and you earn the bonus of its new strength."),
        rules=["split.upgrade-bonus", "split.upgrade-owner"],
    ),
    Question(
        msg("The half pushed out"),
        msg("Your upgrade pushed KS out, on top of the row. Does that count as your discard?"),
        id="pushed-out",
        show=[Halves("KD+KH", msg("Your matches")), Halves("3D KS", msg("The row"))],
        answer=msg("No, I must still discard"),
        wrong={
            msg("Yes, so my turn is over"): msg("A discard comes from your hand. KS came from the table."),
            msg("Only if I want it to"): msg(
                "There is no choice: every turn ends with a card from your hand."
            ),
        },
        explain=msg("Your turn goes on. Play more if you can, then discard from your hand."),
        rules=["split.pushed-out"],
    ),
    takeable(split_deal("9D 5C JH", "9S 2H 6S 4C 6C", "KD 7S 10C", theirs="4D+4H"), id="read-the-row"),
    Practice(
        msg("Read the row"),
        msg("Could you play it at once?"),
        id="practise-row",
        kinds=["take-from-row"],
        target=3,
    ),
    Play(
        msg("All three bonuses"),
        msg("Lay all three matches and **use** each bonus: a trade, a draw and a negative box."),
        id="three-bonuses",
        game="split",
        deal=split_deal("3H 3S 8D 8H QC QC", "5C", "KD 9S 4H 7C", theirs="AC+AH"),
        moves=["draw"],
        goal=does("trade") & does("draw", 2) & does("penalize"),
        wrong={
            "skip": USE_THE_BONUS,
            "discard": TOO_SOON,
        },
        hints=[msg("Lay one match, settle its bonus, and only then lay the next.")],
        explain=msg("Each bonus is **settled before your next play**. You cannot save one for later."),
        rules=["split.bonus-first", "split.weak-bonus", "split.strong-bonus", "split.perfect-bonus"],
    ),
    ruling(
        split_deal("8D 8H 3C 3S", "5C", "KD 9S 4H"),
        ["draw", "match 8D+8H"],
        "match 3C+3S",
        id="bonus-waits",
        title=msg("Not so fast"),
        hints=[msg("What did the match that you have just laid earn?")],
        explain=msg(
            "First use the bonus, or **say that you skip it**. Only then may you play on, or discard."
        ),
        rules=["split.bonus-first"],
    ),
    ruling(
        split_deal("QC QC 8D", "5C", "KD 9S 4H"),
        ["draw", "match QC+QC"],
        "skip",
        id="no-mercy",
        title=msg("Can you be kind?"),
        hints=[msg("Two of the bonuses say that you may. One does not.")],
        explain=msg(
            "The perfect bonus **cannot be skipped**. The other two can, "
            "and a weak bonus with no possible trade is simply passed over."
        ),
        rules=["split.no-declining"],
    ),
    Play(
        msg("Go out"),
        msg("**Go out** by discarding your very last card."),
        id="go-out",
        game="split",
        deal=split_deal("7H 7S JD 3C", "5C", "QD 9S 3D 4H 8S", their_hand="2D 6C 10S KC"),
        moves=["draw", "discard JD", "draw", "discard 9S"],
        goal=goes_out(),
        wrong={"discard": TOO_SOON},
        hints=[msg("Draw, lay every match that you can, and discard what is left.")],
        explain=msg("Going out **ends the round**. Cards left in the other hands will cost points."),
        rules=["split.going-out"],
    ),
    ruling(
        split_deal("9C", "5C", "9S KD 4H"),
        ["draw"],
        "match 9C+9S",
        id="keep-one",
        title=msg("Nothing left?"),
        hints=[msg("How must every turn end?")],
        explain=msg(
            "You must **keep a card to discard**, so no play may empty your hand. "
            "That holds even for a strong match, and for a card that you want from the row."
        ),
        rules=["split.keep-one"],
    ),
    Practice(
        msg("Go-out puzzles"),
        msg("A bonus card is not always a help."),
        id="practise-going-out",
        kinds=["go-out"],
        target=2,
    ),
    Play(
        msg("The last card"),
        msg("The pile is down to **one card**, and it would give you a match. Draw it."),
        id="pile-ends",
        game="split",
        deal=split_deal("KH 5C 9D", "3D 8C", "KD"),
        goal=does("draw"),
        explain=msg(
            "Too late! The round ends **at once** when the pile's last card is drawn, even as a bonus. "
            "That card stays in your hand, and counts against you."
        ),
        rules=["split.pile-ends", "split.last-card"],
    ),
    Play(
        msg("Last chance"),
        msg(
            "This time you are seat 2, and seat 1 has gone out on its **first turn**! "
            "You get a last chance. Lay all that you can, then say that you are done."
        ),
        id="last-chance",
        game="split",
        seat=2,
        deal=split_deal("4H 4S", "3D", "8C 9S 2H", their_hand="JC JC 6D 6H"),
        moves=["draw", "match 4H+4S", "discard 8C"],
        goal=makes(count=2) & does("done"),
        wrong={"done": msg("You still had a match to lay, and cards left in hand cost points.")},
        hints=[msg("Do not draw. Just lay both matches.")],
        explain=msg(
            "A last chance is only for players who have had **no turn**. "
            "It is matches from hand only: no draw, upgrade, bonus or discard. You may empty your hand."
        ),
        rules=["split.last-chance", "split.last-chance-order"],
    ),
    Question(
        msg("Who gets a last chance?"),
        msg("Ben has his first turn. Then Cai goes out on her first turn. Ada has not played yet."),
        id="whose-last-chance",
        answer=msg("Only Ada"),
        wrong={
            msg("Ada and Ben"): msg("Ben has had a turn, so he has had his chance."),
            msg("Nobody"): msg("Cai went out on her first turn, and someone has had no turn at all."),
        },
        order=[msg("Only Ada"), msg("Ada and Ben"), msg("Nobody")],
        explain=msg("Once everyone has had a turn, going out ends the round with no last chance."),
        rules=["split.last-chance"],
    ),
    Practice(
        msg("Be the referee"),
        msg("You know every rule of a turn now."),
        id="practise-refereeing",
        kinds=EACH_SCENE,
        target=len(EACH_SCENE),
    ),
    Play(
        msg("Play a round"),
        msg("A real shuffle and a real opponent. Lay as many matches as you can, and try to go out."),
        id="real-round",
        game="split",
        house_rules={"rounds": 1},
        goal=finishes(),
        controls=["reference", "hint"],
        explain=msg("That was a whole round of Split. Next, learn to keep the score."),
    ),
]
