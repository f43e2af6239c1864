"""How long is a game? A skewed distribution, its mean and median, and games that never end."""

from statistics import mean, median

from cardengine import Text, msg
from cardwidgets.activities.lab import Experiment, LabActivity
from cardwidgets.activities.lessons import Number, Play, Practice, Prediction, Question, finishes
from cardwidgets.course._drills import median_length
from cardwidgets.course._experiments import Aim, explore, lab, opens, runs, setting, whole_game

TITLE = msg("How long is a game?")

# Long-run figures that would take too long to simulate here. The tests hold them to the simulator.
MEAN, MEDIAN = 256, 195
PERCENT_UNDER_MEAN, PERCENT_IN_BREAK, PERCENT_ENDLESS = 63, 38, 37

BREAK = 10 * 60 // 4
"""The battles that fit in ten minutes, at four seconds each."""
_FIVE = [90, 150, 610, 70, 180]
_WAR = Experiment("war", measure="battles", label=msg("Whole games of War"))


def _still_to_fix(lab: LabActivity) -> Text | None:
    [run] = lab.runs
    if (run.share or 0) < 0.9:
        return msg("Fewer than 90% of these games fit. Change a rule.")
    return msg("They fit, but the median is under 50 battles. Too quick!") if (run.median or 0) < 50 else None


STEPS = [
    Prediction(
        msg("Time for a game?"),
        msg(
            "A game of War goes on until one player has every card. A **battle** is one flip each, "
            "with any war that it starts. How many battles does a typical game take?"
        ),
        id="predict-length",
        between=(1, 5000),
        reasons=[msg("Each player has 26 cards"), msg("Cards go back and forth"), msg("I have played War")],
    ),
    whole_game(
        msg("Play one"),
        msg(
            "Flip a few times. Then let the game play on, or jump to its end. Watch the piles rise and fall."
        ),
        id="one-game",
        recall=["predict-length"],
        explain=msg(
            "How many battles did it take? Compare with your neighbours: "
            "one game cannot tell you what is typical."
        ),
    ),
    explore(
        msg("Every dot is a game"),
        msg("Each press of **Run 1** plays a whole game, and drops a dot at its length. Play 10."),
        id="by-hand",
        recall=["predict-length"],
        activity=lab(_WAR, charts=["dots"], sizes=[1]),
        aims=[runs(10, at_a_time=1)],
        explain=msg("The pattern of the lengths is their **distribution**. Press any dot to watch its game."),
    ),
    Number(
        msg("The median"),
        msg(
            "Suppose five games take {lengths} battles. Put them in order. Which length is in the middle?",
            lengths=_FIVE,
        ),
        id="median",
        answer=median(_FIVE),
        wrong={
            _FIVE[2]: msg("That is the middle of the list as it is written. Put the lengths in order first."),
            mean(_FIVE): msg("That is the mean. Here you only need to sort, not to add."),
            (min(_FIVE) + max(_FIVE)) // 2: msg("That is halfway between the ends. Find the middle game."),
        },
        hints=[msg("Cross off the shortest and the longest, and then do it again.")],
        explain=msg(
            "{lengths}. The middle one is the **median**: two games are shorter, and two longer.",
            lengths=sorted(_FIVE),
        ),
    ),
    Number(
        msg("The mean"),
        msg(
            "The same games: {lengths}. Share all their battles equally among the five. How many each?",
            lengths=_FIVE,
        ),
        id="mean",
        answer=mean(_FIVE),
        wrong={
            sum(_FIVE): msg("That is the total. Now share it among the five games."),
            median(_FIVE): msg("That is the median. The mean uses every length: add them, then divide."),
        },
        hints=[msg("Add them up, and divide by 5.")],
        explain=msg(
            "{total:,} ÷ 5 = {mean}, the **mean**. Notice that four of the five games are shorter than that.",
            total=sum(_FIVE),
            mean=mean(_FIVE),
        ),
    ),
    Question(
        msg("One very long game"),
        msg(
            "The lengths are {lengths}. Suppose the longest had taken 2,110 battles. What would change?",
            lengths=sorted(_FIVE),
        ),
        id="outlier",
        answer=msg("Only the mean"),
        wrong={
            msg("Only the median"): msg(
                "The middle game is still the same game. It is the total that grows."
            ),
            msg("Both"): msg(
                "The median asks only which game is in the middle, not how long the longest is."
            ),
            msg("Neither"): msg("One game can matter a lot: all its battles go into the total."),
        },
        order=[msg("Only the mean"), msg("Only the median"), msg("Both"), msg("Neither")],
        hints=[msg("Work out both again with the new length.")],
        explain=msg(
            "The mean leaps to {mean}, and the median stays at {median}.",
            mean=mean([*sorted(_FIVE)[:-1], 2110]),
            median=median(_FIVE),
        ),
    ),
    explore(
        msg("A thousand games"),
        msg("Run 1,000 games and look at the shape. Then press **Longest game** to see it on the table."),
        id="by-machine",
        recall=["predict-length"],
        activity=lab(_WAR, charts=["dots", "bars"], sizes=[100, 1000, 100_000]),
        aims=[
            runs(1000),
            opens(
                "longest",
                lambda lab: max(lab.runs[0].sizes()) in lab.opened,
                msg("Now press **Longest game**, under the chart."),
            ),
        ],
        explain=msg(
            "War's lengths have a hump on the left and a long tail to the right: they are **skewed**. "
            "In the long run the median is about {median} and the mean about {mean}. The interval "
            "under the chart is for that mean, not for single games.",
            median=MEDIAN,
            mean=MEAN,
        ),
    ),
    Prediction(
        msg("Shorter than the mean"),
        msg("The mean is about {mean} battles. What share of games are shorter than that?", mean=MEAN),
        id="predict-under-mean",
        options=[msg("Well under half"), msg("About half"), msg("Well over half")],
        reasons=[
            msg("The mean is the middle"),
            msg("Long games pull the mean up"),
            msg("Most games are long"),
        ],
    ),
    explore(
        msg("Is the mean typical?"),
        msg(
            "The games shorter than {mean} battles are picked out. Run 1,000, and read their share.",
            mean=MEAN,
        ),
        id="under-mean",
        recall=["predict-under-mean"],
        activity=lab(_WAR.changed(event=f"<= {MEAN - 1}"), charts=["bars"], sizes=[100, 1000, 100_000]),
        aims=[runs(1000)],
        explain=msg(
            "In the long run about {share}% are shorter. "
            "A few very long games pull the mean above the median.",
            share=PERCENT_UNDER_MEAN,
        ),
    ),
    Question(
        msg("What to tell a friend"),
        msg("A friend asks how long a game of War takes. Which answer is true?"),
        id="typical",
        keep="by-machine",
        answer=msg("Half end by about {median} battles; some take far longer", median=MEDIAN),
        wrong={
            msg("Most take very close to {mean} battles", mean=MEAN): msg(
                "That is the mean, but see how widely the games spread."
            ),
            msg("Half end within about {mean} battles, and half take longer", mean=MEAN): msg(
                "It is the median that splits the games in half, not the mean."
            ),
            msg("It is luck, so nothing can be said"): msg(
                "One game is unpredictable. The shape of many games is not."
            ),
        },
        hints=[msg("Which of the two marked lines has half of the games on each side?")],
        explain=msg("For skewed data, give the median, and say how far the values spread."),
    ),
    Number(
        msg("Fit it into break"),
        msg("Break lasts 10 minutes. Say that a battle takes 4 seconds. How many battles fit?"),
        id="break",
        answer=BREAK,
        wrong={
            10 * 4: msg("Turn the minutes into seconds first. Then see how many 4s fit."),
            10 * 60: msg("That is the number of seconds. Each battle uses 4 of them."),
            60 // 4: msg("That is one minute's worth. Break has ten."),
        },
        hints=[msg("10 minutes are 600 seconds.")],
        explain=msg(
            "{n} battles. With the usual rules, only about {share}% of games end in time.",
            n=BREAK,
            share=PERCENT_IN_BREAK,
        ),
    ),
    explore(
        msg("Design a house rule"),
        msg(
            "Change the rules until at least **90%** of 1,000 games end within {n} battles. "
            "Keep the median at **50 or more**, so that it is worth playing.",
            n=BREAK,
        ),
        id="design",
        activity=lab(
            Experiment("war", measure="battles", event=f"<= {BREAK}"),
            charts=["bars"],
            sizes=[1000],
            controls=["rules.down_cards", "rules.wars_to_win"],
            rerun=True,
        ),
        aims=[runs(1000), Aim(_still_to_fix, [setting("rules.wars_to_win", 3)])],
        hints=[msg("Change one thing at a time. Try ending the game after a few wars are won.")],
        explain=msg(
            "You found a rule that passes. If it only just did, run more games to be surer. Is there "
            "another way? Judge each new try by its share and its median."
        ),
    ),
    Question(
        msg("Will it fit?"),
        msg(
            "Under Lee's house rule, the mean length is 140 battles. Will 9 games in 10 end within {n}?",
            n=BREAK,
        ),
        id="mean-fits",
        answer=msg("The mean alone cannot tell us"),
        wrong={
            msg("Yes, since 140 is less than {n}", n=BREAK): msg(
                "A mean is not a limit. Many games may run far past it."
            ),
            msg("No, exactly half will take over 140"): msg(
                "That would be true of a median, and some of those might still fit."
            ),
        },
        hints=[msg("Think of games that all take 140. Then think of half taking 40 and half taking 240.")],
        explain=msg(
            "Two rules can share a mean and have very different spreads. Look at the whole distribution."
        ),
    ),
    Prediction(
        msg("For ever?"),
        msg(
            "So far, won cards were shuffled before going under the pile. Now they always go under in order, "
            "seat 1's first. Could a game go on for ever?"
        ),
        id="predict-endless",
        options=[msg("No, never"), msg("Yes, but hardly ever"), msg("Yes, quite often")],
        reasons=[
            msg("Someone must win in the end"),
            msg("The cards could go round in a loop"),
            msg("Order cannot matter much"),
        ],
    ),
    Play(
        msg("A tiny game"),
        msg(
            "Seat 1 has 5S then 2S, and seat 2 has 3H then 4H. Keep flipping, and work out what each "
            "pile holds after every battle."
        ),
        id="tiny-loop",
        recall=["predict-endless"],
        game="war",
        deal={"piles": ["5S 2S", "3H 4H"]},
        house_rules={"pickup": "seat_order"},
        goal=finishes(),
        explain=msg(
            "After 4 battles seat 1 has 5S then 2S again, and seat 2 has 3H then 4H. Nothing is left "
            "to chance, so it must repeat: it is **endless**."
        ),
    ),
    explore(
        msg("With the whole deck"),
        msg("Run 100 games with that rule. Then press **An endless game**."),
        id="endless",
        recall=["predict-endless"],
        activity=lab(
            _WAR.changed(
                rules={"pickup": "seat_order"}, event="endless", label=msg("Seat 1's cards go under first")
            ),
            charts=["bars"],
            sizes=[100, 10_000],
        ),
        aims=[
            runs(100),
            opens(
                "endless",
                lambda lab: "endless" in lab.opened,
                msg("Now press **An endless game**, under the chart."),
            ),
        ],
        explain=msg(
            "In the long run about {share}% of these games are endless. "
            "They have no length, so they get a bar of their own.",
            share=PERCENT_ENDLESS,
        ),
    ),
    Question(
        msg("An honest report"),
        msg("How should you report the length of games under this rule?"),
        id="report",
        keep="endless",
        answer=msg("Give the share that never end, and the median of the rest"),
        wrong={
            msg("Leave out the games that never end, and give the mean of the rest"): msg(
                "That hides the most important fact about this rule."
            ),
            msg("Count each endless game as 0 battles"): msg(
                "That would make the longest games look like the shortest."
            ),
            msg("Count each endless game as 1,000 battles"): msg(
                "Then your mean depends on a number that you made up."
            ),
        },
        hints=[msg("What would someone about to play want to know?")],
        explain=msg("Always say what you left out of an average, and how much of it there was."),
    ),
    Question(
        msg("Endless, or unfinished?"),
        msg(
            "The machine stops a game at 100,000 battles. "
            "If it has found no loop, it calls the game **unfinished**. What do we know about that game?"
        ),
        id="unfinished",
        answer=msg("It had not ended yet"),
        wrong={
            msg("It is endless"): msg(
                "It might end at the very next battle. Only a loop proves that it cannot."
            ),
            msg("Its length is 100,000 battles"): msg(
                "That is where we stopped watching, not where it ended."
            ),
            msg("It is a draw"): msg("Nobody has won yet, but somebody still might."),
        },
        hints=[msg("How did you know that the tiny game was endless?")],
        explain=msg("So the lab counts unfinished games apart from endless ones, and drops neither."),
    ),
    Practice(msg("More medians"), id="practice", kinds=[median_length], target=2),
]
