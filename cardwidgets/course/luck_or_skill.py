"""Luck or skill? Strategies for Arneson's War, judged by intervals and not by a few wins."""

from fractions import Fraction

from cardengine import Text, msg
from cardengine.bots import Strategy
from cardengine.bots.players import BOT_LABELS
from cardengine.bots.strategy import SITUATION_LABELS
from cardwidgets.activities.lab import Experiment, LabActivity, share_interval
from cardwidgets.activities.lab.stats import percent
from cardwidgets.activities.lessons import Cards, Number, Play, Practice, Prediction, Question, plays_battles
from cardwidgets.course._drills import read_interval
from cardwidgets.course._experiments import Aim, explore, lab, runs, setting
from cardwidgets.course._figures import counted, even_ways, intervals, sequences
from cardwidgets.course._staging import war_deal

TITLE = msg("Luck or skill?")

# Simulated figures that would take too long to make here. The tests hold them to the simulator.
PERCENT_AGAINST_RANDOM = {"lowest": 33, "highest": 52, "saver": 96}
TWENTY_SEED = 1
TWENTY_RUNS = (45, 52, 59, 47, 54, 47, 60, 46, 50, 51, 52, 50, 46, 45, 51, 58, 56, 55, 55, 51)
"""Seat 1's wins in each hundred of that seed's games between two random players."""

WAR_GAIN = 3
"""The winner of a war with one tie gains three face-down cards and a fourth, and loses their tied card."""
_TEN = even_ways(10)
_SEVEN_OR_MORE = sum(_TEN[7:])
_RIVALS = ("random", "highest", "saver")


def _match(bot: str | Strategy, rival: str, label: Text) -> Experiment:
    return Experiment("arneson", bots=(bot, rival), measure="winner", label=label)


def _span(wins: int, games: int) -> Text:
    low, high = share_interval(wins, games)
    return msg("{low} to {high}", low=percent(low, 0), high=percent(high, 0))


def _still_to_beat(lab: LabActivity) -> Text | None:
    for run, rival in zip(lab.runs, _RIVALS[:2], strict=False):
        if not run.interval or run.interval[0] <= 0.5:
            return msg(
                "The interval against {rival} is not wholly above 50%. Change a menu.",
                rival=BOT_LABELS[rival],
            )
    return None


STEPS = [
    Prediction(
        msg("Do choices matter?"),
        msg(
            "In Arneson's War you choose each card from a hand of three. "
            "How many of 100 games could a clever player win against one who picks at random?"
        ),
        id="predict-skill",
        show=Cards("3C 9H KS", msg("Which would you play?")),
        between=(0, 100),
        reasons=[msg("The deal decides it"), msg("Small edges add up"), msg("Skill always beats luck")],
    ),
    Play(
        msg("Make some choices"),
        msg("Play five battles against a bot that picks at random. What is your plan?"),
        id="by-hand",
        game="arneson",
        deal=war_deal("3C 9H KS 5D QC 2H 8S 10D", "7S JD 4H 6C AD 9C 3S 8H"),
        goal=plays_battles(5),
        explain=msg(
            "A rule for choosing is a **strategy**. "
            "Say yours in one sentence. How could you tell if it is any good?"
        ),
    ),
    explore(
        msg("Who is the best?"),
        msg(
            "Four players each sit in seat 1, and play 10 games against the same bot. Run them, and "
            "compare their wins."
        ),
        id="four-players",
        activity=lab(
            *(_match("random", "random", name) for name in (msg("Ada"), msg("Ben"), msg("Omar"), msg("Zoe"))),
            charts=["dots"],
            sizes=[10],
            controls=["reset"],
        ),
        aims=[runs(10)],
        explain=msg(
            "Here is the secret: all four pick at random, just like the bot. "
            "Any gap between them is pure luck."
        ),
    ),
    Number(
        msg("Three in a row"),
        msg(
            "Two players are evenly matched, and each game is a fresh deal. "
            "What is the chance that Omar wins the next three?"
        ),
        id="three-wins",
        answer=Fraction(even_ways(3)[3], sum(even_ways(3))),
        wrong={
            Fraction(1, 2): msg("That is the chance for one game. Omar must do it three times."),
            Fraction(1, 4): msg("Omar can win 0, 1, 2 or 3 games, but those are not equally likely."),
            Fraction(1, 6): msg("Each game doubles the number of ways: 2 × 2 × 2, not 2 + 2 + 2."),
        },
        hints=[msg("List the ways: win win win, win win lose, win lose win…")],
        explain=msg(
            "{chance}. In a class of 32, about 4 would do it with no skill at all.", chance=counted(1, 8)
        ),
    ),
    Question(
        msg("Seven out of ten"),
        msg(
            "Omar wins 7 of 10 games, and says that this proves his skill. "
            "The chart shows what luck alone does. Is he right?"
        ),
        id="seven-of-ten",
        show=sequences(
            msg("All 1,024 ways that 10 even games can go"),
            msg("Wins in 10 games"),
            10,
            msg("7 wins or more"),
            lambda wins: wins >= 7,
        ),
        answer=msg("No: luck alone often does that well"),
        wrong={
            msg("Yes: luck would give exactly 5"): msg(
                "5 is the tallest bar, but most of the ways are in the others."
            ),
            msg("Yes: his chance of winning is 70%"): msg(
                "70% is his share of ten games. His true chance could be quite different."
            ),
            msg("No: it proves that he has no skill"): msg(
                "He may have some. Ten games are too few to show it either way."
            ),
        },
        hints=[msg("How much of the chart is at 7 or more?")],
        explain=msg(
            "Luck gives 7 or more in {chance} of the ways. That is about 1 in 6.",
            chance=counted(_SEVEN_OR_MORE, sum(_TEN)),
        ),
    ),
    explore(
        msg("How sure are we?"),
        msg(
            "This strategy always plays its highest card. "
            "Run 10 games, then 100, and watch the band round the line."
        ),
        id="narrowing",
        activity=lab(
            _match("highest", "random", msg("Highest card against Random")),
            charts=["running"],
            sizes=[10, 100, 10_000],
        ),
        aims=[runs(100)],
        explain=msg(
            "We do not know the true chance of winning. The band is a **95% interval**: the values "
            "that fit the games so far. More games make it narrower."
        ),
    ),
    Question(
        msg("What 95% means"),
        msg(
            "Twenty people each ran 100 games of an even match, so the true chance is 50%. "
            "Each line is one person's interval. What does 95% mean?"
        ),
        id="interval-meaning",
        show=intervals(
            msg("Twenty intervals for the same even match"),
            {msg("Person {n}", n=n): (wins, 100) for n, wins in enumerate(TWENTY_RUNS, start=1)},
        ),
        answer=msg("95% of intervals catch the true chance"),
        wrong={
            msg("The player wins 95% of games"): msg(
                "These players win half. The 95% is about the intervals."
            ),
            msg("The true chance is always inside the interval"): msg("Look for a line that misses 50%."),
            msg("95% of the games are inside"): msg(
                "A game is just won or lost. The interval is for the chance of winning."
            ),
        },
        hints=[msg("Count the lines that cross 50%.")],
        explain=msg(
            "Here 19 of 20 caught it. "
            "On average 1 in 20 misses, and from your own run you cannot tell if it is yours."
        ),
    ),
    Question(
        msg("Is it better?"),
        msg(
            "A strategy wins 56 of 100 games against Random. Its interval is {span}. What can you say?",
            span=_span(56, 100),
        ),
        id="includes-half",
        show=intervals(msg("The strategy's record"), {msg("Wins"): (56, 100)}),
        answer=msg("We cannot tell yet whether it is better"),
        wrong={
            msg("It is better, since 56 is more than 50"): msg(
                "50% is inside the interval, so an even match fits these games too."
            ),
            msg("It is no better, since 50% is inside"): msg(
                "So is 60%. No evidence of skill is not evidence of no skill."
            ),
        },
        hints=[msg("Which true chances are inside the interval?")],
        explain=msg("To claim that a strategy is better, get its **whole** interval above 50%."),
    ),
    Question(
        msg("The price of being sure"),
        msg("You have run 100 games. About how many do you need in all for an interval **half** as wide?"),
        id="four-times",
        show=intervals(
            msg("The same share, from more and more games"),
            {msg("{n:,} games", n=games): (games * 56 // 100, games) for games in (100, 200, 400, 1600)},
        ),
        answer="400",
        wrong={
            "50": msg("Fewer games tell you less, so the interval gets wider."),
            "200": msg("Twice the games helps, but not twice as much. Compare the lines."),
        },
        order=["50", "200", "400"],
        hints=[msg("Find the line that is half as long as the top one.")],
        explain=msg(
            "The interval shrinks from “{before}” to “{after}”. Four times the games halve the width, "
            "so a small edge takes many games to show.",
            before=_span(56, 100),
            after=_span(224, 400),
        ),
    ),
    Prediction(
        msg("Pick a champion"),
        msg("Which of these strategies will win most often against a random player?"),
        id="predict-champion",
        options=[
            msg("Always the highest card"),
            msg("Always the lowest card"),
            msg("Lowest in a battle, highest in a war"),
        ],
        reasons=[msg("High cards win battles"), msg("Good cards are worth saving"), msg("Wars matter most")],
    ),
    explore(
        msg("Build a strategy"),
        msg(
            "Your strategy plays three rivals. Set its menus, and run 100 games. “Ahead” means that "
            "you hold more cards than your rival. Get your whole interval above 50% against "
            "**Random** and **Highest card**."
        ),
        id="build",
        activity=lab(
            *(
                _match(Strategy(), rival, msg("Against {rival}", rival=BOT_LABELS[rival]))
                for rival in _RIVALS
            ),
            charts=["intervals"],
            sizes=[100, 1000],
            controls=[f"bots.0.{situation}" for situation in SITUATION_LABELS],
        ),
        aims=[
            Aim(
                lambda lab: None,
                [setting(f"bots.0.war_{lead}", "highest") for lead in ("ahead", "level", "behind")],
            ),
            runs(100),
            Aim(_still_to_beat, ()),
        ],
        hints=[
            msg("Which moves more cards, a battle or a war?"),
            msg("Play your highest card in every war."),
        ],
        explain=msg(
            "Promising! Run more games to check that it was not luck. **Saver** plays lowest in a "
            "battle and highest in a war: can you beat it?"
        ),
    ),
    explore(
        msg("The tournament"),
        msg(
            "Each strategy plays Random. "
            "**Saver** plays lowest in a battle and highest in a war. Run 100 games, or more."
        ),
        id="tournament",
        recall=["predict-champion", "predict-skill"],
        activity=lab(
            *(_match(bot, "random", BOT_LABELS[bot]) for bot in PERCENT_AGAINST_RANDOM),
            charts=["intervals", "running"],
            sizes=[100, 1000, 10_000],
        ),
        aims=[runs(100)],
        explain=msg(
            "In the long run Lowest wins about {lowest}%, Highest {highest}% and Saver {saver}%.",
            **PERCENT_AGAINST_RANDOM,
        ),
    ),
    Number(
        msg("What a war is worth"),
        msg(
            "In a war like this you put in 5 cards. The loser gets the tied pair and the winner the "
            "other 8, so you gain {n} or lose {n}. Suppose you win 3 in every 4 such wars. How many "
            "cards do you gain per war, on average?",
            n=WAR_GAIN,
        ),
        id="expected-gain",
        show=[
            Cards("4H ?? ?? ?? KS", msg("You")),
            Cards("4C ?? ?? ?? 9D", msg("Seat 2, who gets the two 4s")),
        ],
        answer=(3 * WAR_GAIN - WAR_GAIN) / 4,
        wrong={
            3 * WAR_GAIN / 4: msg(
                "That counts the three wins. Take off the cards for the war that you lose."
            ),
            3 * WAR_GAIN - WAR_GAIN: msg("That is the gain from four wars. Share it among them."),
            WAR_GAIN: msg("That is the likeliest result. The average counts the losses too."),
            0: msg("Wins and losses would cancel if they were equally likely. Here they are not."),
        },
        hints=[msg("Imagine four wars: three won and one lost.")],
        explain=msg(
            "(3 + 3 + 3 − 3) ÷ 4 = 1.5 cards: the **expected value**. A battle gains only 1, and a "
            "war's face-down cards may be aces. So wars are the place for your best card."
        ),
    ),
    Question(
        msg("The best of twenty"),
        msg(
            "Lee tests 20 strategies. "
            "Just one gets its whole interval above 50%, and only narrowly. What should Lee do?"
        ),
        id="best-of-twenty",
        show=intervals(msg("Lee's best result"), {msg("Wins"): (max(TWENTY_RUNS), 100)}),
        answer=msg("Test that one again, on fresh games"),
        wrong={
            msg("Announce it: the interval proves it"): msg(
                "You saw this very result come from one of twenty runs with no skill at all."
            ),
            msg("Report it, and leave out the other 19"): msg(
                "Without the 19, nobody can see how many chances luck had."
            ),
            msg("Drop it: it must be luck"): msg("It might be real. There is a way to find out."),
        },
        hints=[msg("Remember the twenty intervals for an even match.")],
        explain=msg(
            "Try enough things, and one may look good by luck. "
            "Skill shows up again in new games. Luck seldom does."
        ),
    ),
    Question(
        msg("A fair test"),
        msg("You want to know which of two strategies does better against Random. Which test is best?"),
        id="fair-test",
        answer=msg("Give each 1,000 shuffled deals"),
        wrong={
            msg("Play until your favourite is ahead, then stop"): msg(
                "Stopping when you like the score lets luck pick the winner."
            ),
            msg("Give each 5 games, and watch every move very closely"): msg(
                "However closely you watch, five games are mostly luck."
            ),
            msg("Choose good deals for one, and shuffle for the other"): msg(
                "Then a gap could come from the deals, not the strategy."
            ),
        },
        hints=[msg("What else, besides the strategy, could make one side win more?")],
        explain=msg(
            "Fix the number of games first, and let the shuffle share out the luck. "
            "Then a gap too big for luck is down to the strategy."
        ),
    ),
    Practice(msg("Judge the record"), id="practice", kinds=[read_interval], target=3),
]
