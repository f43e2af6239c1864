"""Decided at the deal? Conditional chances of winning, and why likely is not certain."""

from fractions import Fraction

from cardengine import msg, odds, plural
from cardengine.deals import shuffled_war_deal
from cardwidgets.activities.lab import Experiment
from cardwidgets.activities.lab.stats import exact_text
from cardwidgets.activities.lessons import Cards, Number, Practice, Prediction, Question
from cardwidgets.course._drills import aces_given_win, win_given_aces
from cardwidgets.course._experiments import explore, lab, runs, sees, sees_exact, whole_game
from cardwidgets.course._figures import counted, two_way

TITLE = msg("Decided at the deal?")

# Simulated figures that would take too long to make here. The tests hold them to the simulator.
PERCENT_WON = (21, 35, 50, 65, 79)
"""In the long run, with 0 to 4 aces."""
FOUR_ACE_DEALS = {31: 84, 2: 70, 20: 95}
"""The seeds of deals that give seat 1 every ace, and the percentage of replays that it wins."""
SAMPLE_SEED = 7
SAMPLE = ((8, 47), (97, 154), (171, 207), (162, 100), (45, 9))
"""Seat 1's wins and losses with 0 to 4 aces, in the first 1,000 games of that seed."""

_DEAL = next(iter(FOUR_ACE_DEALS))
_PILE = shuffled_war_deal(_DEAL)["piles"][0]
_ACES = odds.aces()
_WINNER = Experiment("war", measure="winner")
_WON, _LOST = SAMPLE[4]
_ALL_WON, _GAMES = sum(won for won, _ in SAMPLE), sum(map(sum, SAMPLE))
_TABLE = two_way(
    msg("One run of {games:,} games", games=_GAMES),
    msg("Dealt to seat 1"),
    msg("Seat 1's result"),
    [msg("Won"), msg("Lost")],
    {plural("{n} ace", "{n} aces", aces): results for aces, results in enumerate(SAMPLE)},
)

STEPS = [
    Prediction(
        msg("All four aces"),
        msg(
            "The ace is the highest card in War, and you are dealt all four. "
            "Of 100 such games, how many do you win?"
        ),
        id="predict-four-aces",
        show=Cards("AC AD AH AS", msg("Somewhere in your pile")),
        between=(0, 100),
        reasons=[msg("Nothing beats an ace"), msg("Aces can be lost in a war"), msg("War is always 50–50")],
    ),
    whole_game(
        msg("Play that deal"),
        msg("Seat 1 has all four aces. Flip a few times. Then let the game play on, or jump to its end."),
        deals=[shuffled_war_deal(_DEAL)],
        id="one-game",
        recall=["predict-four-aces"],
        explain=msg(
            "Everyone doing this lesson had the very same deal. Ask around: did anyone's seat 1 lose? "
            "In the long run it loses about {share}% of these games.",
            share=100 - FOUR_ACE_DEALS[_DEAL],
        ),
    ),
    Question(
        msg("How to lose an ace"),
        msg("No card is higher than an ace, and you hold all four. Could the other player ever take one?"),
        id="lose-an-ace",
        show=[Cards("8H ?? ?? ?? 3C", msg("You")), Cards("8S ?? ?? ?? JD", msg("Seat 2"))],
        then=[Cards("8H 5D AS 9C 3C", msg("You")), Cards("8S 2H 6C 10D JD", msg("Seat 2"))],
        answer=msg("Yes, in a war"),
        wrong={
            msg("No, an ace always wins"): msg("An ace wins when it is turned up. Is every card turned up?"),
            msg("Yes, a 2 beats an ace"): msg(
                "Some families play that way. Here a 2 is just the lowest card."
            ),
        },
        hints=[msg("Look at this war. Who takes the face-down cards?")],
        explain=msg("The jack beats the 3 and takes all ten cards, with your face-down ace among them."),
    ),
    explore(
        msg("How many aces?"),
        msg("Each trial deals you 26 cards. Deal a few, and spot the aces. Then run 1,000."),
        id="aces-dealt",
        activity=lab(
            Experiment("draw", draws=26, measure="count", label=msg("Aces in your half of the deck")),
            charts=["dots", "bars"],
            sizes=[1, 100, 1000],
            controls=["exact"],
        ),
        aims=[runs(1000), sees_exact()],
        explain=msg(
            "The five outcomes are not equally likely. Two aces have the chance {two}, and four only {four}.",
            two=exact_text(_ACES["2"]),
            four=exact_text(_ACES["4"]),
        ),
    ),
    Question(
        msg("Count it exactly"),
        msg(
            "Of the 52 places in the deck, 26 are yours. "
            "Place the aces one by one. What is the chance that all four are yours?"
        ),
        id="count-four-aces",
        show=Cards("AC AD AH AS"),
        answer="26/52 × 25/51 × 24/50 × 23/49",
        wrong={
            "1/2 × 1/2 × 1/2 × 1/2": msg("Close, but each ace that you get uses up one of your places."),
            "1/5": msg("There are five outcomes, from 0 to 4 aces, but they are not equally likely."),
            "4/52": msg("That is the chance that one particular card is an ace."),
        },
        hints=[msg("The first ace has taken one of your places. How many are left for the second?")],
        explain=msg(
            "That is {chance}, or about one deal in {n}.",
            chance=exact_text(_ACES["4"]),
            n=round(1 / _ACES["4"]),
        ),
    ),
    explore(
        msg("Sort games by their aces"),
        msg("Play 1,000 whole games, sorted by the aces dealt to seat 1. Then look at the **Table** too."),
        id="by-aces",
        recall=["predict-four-aces"],
        activity=lab(
            _WINNER.changed(by="aces", label=msg("Seat 1's wins, by aces dealt")),
            charts=["intervals", "table"],
            sizes=[1, 100, 1000, 100_000],
        ),
        aims=[runs(1000), sees("table")],
        explain=msg(
            "In the long run, 0 to 4 aces win about {shares} of games. Each is a **conditional** "
            "chance. With 1,000 games, your first and last rows may be 10 points off.",
            shares=[f"{share}%" for share in PERCENT_WON],
        ),
    ),
    Question(
        msg("Which rows to trust"),
        msg("The estimates for 0 aces and 4 aces are usually the least sure. Why?"),
        id="small-groups",
        keep="by-aces",
        answer=msg("Few games have those deals"),
        wrong={
            msg("They are furthest from 50%"): msg(
                "A chance far from 50% is no harder to estimate. Look at each row's total."
            ),
            msg("They are not: every row has all the games"): msg(
                "Each game goes in one row only, and the rows are not the same size."
            ),
        },
        hints=[msg("How many games are in each row?")],
        explain=msg(
            "A conditional chance rests only on the games that meet its condition. "
            "Fewer games, rougher estimate."
        ),
    ),
    Number(
        msg("Given four aces"),
        msg(
            "Pick one of these games in which seat 1 had **four aces**. "
            "What is the chance that seat 1 won it?"
        ),
        id="win-given-aces",
        show=_TABLE,
        answer=Fraction(_WON, _WON + _LOST),
        wrong={
            Fraction(_WON, _GAMES): msg("You pick only from the games with four aces. Use that row's total."),
            Fraction(_WON, _ALL_WON): msg(
                "That picks from the wins. You were told about the aces, so use their row."
            ),
            Fraction(_WON, _LOST): msg("That compares wins with losses. A chance is never more than 1."),
        },
        hints=[msg("Use only the row for 4 aces. Type a fraction.")],
        explain=msg(
            "{chance} in this run. That estimates the long-run chance, which is about {share}%.",
            chance=counted(_WON, _WON + _LOST),
            share=PERCENT_WON[4],
        ),
    ),
    Number(
        msg("Now turn it round"),
        msg(
            "Pick one of these games that seat 1 **won**. What is the chance that seat 1 had four aces in it?"
        ),
        id="aces-given-win",
        show=_TABLE,
        answer=Fraction(_WON, _ALL_WON),
        wrong={
            Fraction(_WON, _WON + _LOST): msg(
                "That was the last question. This time you pick from the Won column."
            ),
            Fraction(_WON, _GAMES): msg(
                "You pick only from the games that were won. Use that column's total."
            ),
            Fraction(_WON + _LOST, _GAMES): msg(
                "That is the share of all games with four aces, won or lost."
            ),
        },
        hints=[msg("Use only the Won column. Type a fraction.")],
        explain=msg(
            "{chance}. Most four-ace deals win, yet few winners had four aces. Winning given four "
            "aces is not the same as four aces given a win.",
            chance=counted(_WON, _ALL_WON),
        ),
    ),
    Question(
        msg("Independent?"),
        msg(
            "Events are **independent** if knowing one does not change the chance of the other. "
            "Are “four aces” and “wins” independent?"
        ),
        id="independent",
        show=_TABLE,
        answer=msg("No: four aces raise the chance well above half"),
        wrong={
            msg("Yes: you can lose with four aces"): msg(
                "The aces need not settle it. Changing the chance is enough."
            ),
            msg("Yes: the deal is random"): msg(
                "The deal is random, but once you see it, it tells you something."
            ),
            msg("No: fewer wins are in that row than in the 2-ace row"): msg(
                "That row is small because the deal is rare. Compare shares, not counts."
            ),
        },
        hints=[msg("Compare the share of wins in the 4-ace row with the share in the row called All.")],
        explain=msg(
            "Before the deal, each seat has the same chance, so the game is fair. "
            "After the deal, it may not be even."
        ),
    ),
    Question(
        msg("But I lost!"),
        msg(
            "Four aces win about {share}% of games. Zoe is dealt all four, and loses. What does that show?",
            share=PERCENT_WON[4],
        ),
        id="likely-not-certain",
        show=Cards("AC AD AH AS", msg("Zoe's aces")),
        answer=msg("Nothing odd: 1 in 5 lose"),
        wrong={
            msg("The figure must be wrong"): msg("Only a chance of 100% is disproved by one loss."),
            msg("Zoe played badly"): msg("War has no choices, so nobody can play it badly."),
            msg("She will win her next four"): msg("Each game starts afresh. Losses are not paid back."),
        },
        hints=[msg("What happens in the other {share}% of games?", share=100 - PERCENT_WON[4])],
        explain=msg("**Likely is not certain.** A chance is tested by many games, never by one."),
    ),
    Prediction(
        msg("The very same deal"),
        msg(
            "Replay this four-ace deal, card for card. At each **pickup**, won cards are shuffled "
            "before they go under a pile. Who wins the replays?"
        ),
        id="predict-replay",
        show=[Cards(_PILE[:13], msg("Seat 1's pile, from the top")), Cards(_PILE[13:])],
        options=[
            msg("The same seat every time"),
            msg("Seat 1 mostly, but not always"),
            msg("Each seat about half"),
        ],
        reasons=[msg("Same cards, same game"), msg("The pickups add new luck"), msg("A good deal lasts")],
    ),
    explore(
        msg("Replay it"),
        msg(
            "Both rows replay that deal. A shuffles the won cards. "
            "B always puts the winner's cards under first. Run 200."
        ),
        id="replay",
        recall=["predict-replay"],
        activity=lab(
            _WINNER.changed(deal=_DEAL, label=msg("Shuffled pickup")),
            _WINNER.changed(deal=_DEAL, rules={"pickup": "winner_first"}, label=msg("Fixed pickup")),
            charts=["dots", "bars"],
            sizes=[1, 200, 10_000],
        ),
        aims=[runs(200)],
        explain=msg(
            "In B, every replay is the same game. "
            "In A, seat 1 wins about {share}% in the long run. Press a dot to watch one.",
            share=FOUR_ACE_DEALS[_DEAL],
        ),
    ),
    Prediction(
        msg("Are the aces everything?"),
        msg(
            "Three different deals each give seat 1 all four aces. "
            "Will seat 1 have the same chance in all three?"
        ),
        id="predict-three-deals",
        show=Cards("AC AD AH AS ?? ?? ??"),
        options=[msg("Yes, the same"), msg("No, the chances may differ a lot")],
        reasons=[
            msg("Four aces are four aces"),
            msg("The other 22 cards count too"),
            msg("The order matters"),
        ],
    ),
    explore(
        msg("Three four-ace deals"),
        msg("Replay each deal 200 times, with shuffled pickups."),
        id="three-deals",
        recall=["predict-three-deals"],
        activity=lab(
            *(
                _WINNER.changed(deal=seed, label=msg("Deal {number}", number=number))
                for number, seed in enumerate(FOUR_ACE_DEALS, start=1)
            ),
            charts=["intervals"],
            sizes=[200, 10_000],
        ),
        aims=[runs(200)],
        explain=msg(
            "In the long run they win about {shares}. "
            "The {average}% is an average over all four-ace deals. Know more, and the chance changes again.",
            shares=[f"{share}%" for share in FOUR_ACE_DEALS.values()],
            average=PERCENT_WON[4],
        ),
    ),
    Question(
        msg("So, is it decided?"),
        msg("Is the outcome of a game of War decided at the deal?"),
        id="verdict",
        keep="replay",
        answer=msg("Only when the pickup has a fixed order"),
        wrong={
            msg("Always, whatever the pickup, since nobody ever makes a choice"): msg(
                "Nobody chooses, but shuffling the won cards brings in new luck."
            ),
            msg("Never: it stays 50–50 whatever the deal"): msg(
                "It is even before the deal. You saw how the aces tilt it."
            ),
            msg("Yes, whenever one seat has more aces"): msg("More aces make a win likely, not certain."),
        },
        hints=[msg("Once the cards are dealt, where can any more luck come from?")],
        explain=msg(
            "With a shuffled pickup, the deal only tilts it. Either way, War is all luck. For skill "
            "to count, a game needs choices."
        ),
    ),
    Practice(msg("Which way round?"), id="practice", kinds=[win_given_aces, aces_given_win], target=2),
]
