"""Play War: every rule, and which ones are house rules."""

from collections.abc import Sequence
from typing import Any

from cardengine import Card, Text, War, msg
from cardengine.rules import WarRules
from cardwidgets.activities.lessons import (
    Cards,
    Explore,
    PickCards,
    Play,
    Practice,
    Prediction,
    Question,
    Stack,
    finishes,
    plays_battles,
    ties,
    wins,
    wins_war,
)
from cardwidgets.activities.lessons.practice.battles import call, laid_out, spoils, staged_war
from cardwidgets.activities.tables import TableActivity, table_for
from cardwidgets.course._staging import war_deal

TITLE = msg("Play War")


def _why_not_highest(picked: Sequence[Card]) -> Text | None:
    if picked[0] == "AD":
        return None
    if picked[0] == "KS":
        return msg("The king is high, but one card here beats even a king.")
    if picked[0] == "10C":
        return msg("10 is the biggest number, but the cards with letters rank above it.")
    return msg("The jack beats every number, but the other letters beat the jack.")


def _still_to_do(table: TableActivity[Any]) -> Text | None:
    if table.view()["table"]["id"] == 1:
        return msg("First press Deal.")
    return None if table.game.wars or table.game.over else msg("No tie yet. Keep flipping!")


STEPS = [
    Play(
        msg("Flip!"),
        msg("You are seat 1. Press **Flip** three times, and watch who takes the cards."),
        id="first-flips",
        game="war",
        deal=war_deal("9H 3C 8D", "4S 7D 6C"),
        goal=plays_battles(3),
        explain=msg("Each flip is a **battle**. The higher card wins, and both cards go under its pile."),
        rules=["war.battle"],
    ),
    PickCards(
        msg("The highest card"),
        msg("Some cards have letters. Pick the card that you think beats all the others."),
        id="top-card",
        cards=Cards("JH AD 10C KS"),
        why_not=_why_not_highest,
        then=Cards("2C 3D 4S 5H 6C 7D 8S 9H 10C JH QC KS AD", msg("From lowest to highest")),
        hints=[msg("J is a jack, K is a king and A is an ace. In War, an ace is not a 1.")],
        explain=msg("The **ace** is highest. The order is 2 to 10, then jack, queen, king, ace."),
        rules=["war.ranks"],
    ),
    call(["JS", "QD"], id="call-faces"),
    call(["8H", "8S"], id="call-suits", title=msg("Hearts or spades?"), rules=["war.ranks"]),
    Practice(
        msg("Quick calls"),
        msg("You are the referee."),
        id="practise-calls",
        kinds=["call-winner"],
        target=5,
    ),
    Explore(
        msg("Hunt for a tie"),
        msg("Press **Deal** for a fresh shuffle of your own. Then flip until two cards tie."),
        id="deal",
        activity=lambda seed: table_for(War(seed), controls=["new", "next-war"]),
        goal=lambda table: _still_to_do(table) is None,
        progress=_still_to_do,
        solution=[{"type": "new"}, {"type": "next-war"}],
        hints=[msg("In a hurry? **Next war** flips for you until there is a tie.")],
        explain=msg("A deal gives each seat half of the 52 cards. And a tie means **war**!"),
        rules=["war.deal"],
    ),
    Play(
        msg("This means war"),
        msg("These top cards will tie. Flip, then flip again, and count the cards that go face down."),
        id="first-war",
        game="war",
        deal=war_deal("7H 2C AS 5D KD", "7S 9C 3H JC 4S"),
        goal=plays_battles(1),
        explain=msg(
            "In a war, each lays **three cards face down** and turns up a fourth. "
            "The higher fourth card takes them all."
        ),
        rules=["war.war"],
    ),
    call(["KH", "KS"], ["4D", "9C"], id="call-war", title=msg("Call the war")),
    spoils(["5C", "5D"], ["QS", "8H"], id="count-war", rules=["war.war"]),
    Stack(
        msg("Stack the deck"),
        msg("Just this once, you may cheat. Order your pile to **start a war and win it**."),
        id="stack-war",
        deal=war_deal("4H QD 9D 6S 2H 7C", "9S 2C 5D KC 8H 3S"),
        goal=wins_war(),
        wrong={"flip": msg("You did not win a war. Your first card must tie, and your fifth must win.")},
        hints=[
            msg("Your first card must tie with seat 2's first card."),
            msg("The next three go face down. So your fifth card must beat 8H."),
        ],
        explain=msg("The first card made the tie and the fifth settled it. The three between never fought."),
    ),
    Stack(
        msg("Tie twice"),
        msg("Start a war that **ties again**. Then each turns up just one more card: make yours win."),
        id="stack-second-tie",
        deal=war_deal("AH 3D 6H JD 2S 5C", "6C 4D 9H 8C JS KH"),
        goal=ties(2) & wins_war(),
        wrong={"flip": msg("You need a tie with your first card, a tie with your fifth, and then a win.")},
        hints=[
            msg("Seat 2 will turn up 6C, then JS, then KH."),
            msg("Put 6H first and JD fifth. Which card can beat a king?"),
        ],
        explain=msg("After another tie, **no more cards go face down**. One card each, until one is higher."),
        rules=["war.another-tie"],
    ),
    Question(
        msg("A third tie!"),
        msg("The cards have tied yet again. What happens now?"),
        id="third-tie",
        show=laid_out(staged_war([["4H", "4S"], ["10C", "10D"], ["QH", "QS"]])),
        answer=msg("Each turns up one more card"),
        wrong={
            msg("Each lays three more cards face down"): msg(
                "Many families have that house rule. But here, only the first tie lays cards down."
            ),
            msg("Each takes their own cards back"): msg("A war is never called off. It goes on to a winner."),
            msg("The better suit wins"): msg("Suits never matter in War, not even after three ties."),
        },
        hints=[msg("Look at what was laid after the second tie.")],
        explain=msg("One more card each, however many ties it takes."),
        rules=["war.another-tie"],
    ),
    spoils(["6H", "6C"], ["JD", "JS"], ["3S", "AC"], id="count-double-war", title=msg("A bigger prize")),
    Practice(
        msg("War referee"),
        msg("Some of these wars have more than one tie."),
        id="practise-wars",
        kinds=["call-war", "count-spoils"],
        target=4,
    ),
    Play(
        msg("Take every card"),
        msg("Seat 2 is down to three cards. Finish the game!"),
        id="all-cards",
        game="war",
        deal=war_deal("QH 5C AS 10D KC", "8S 9D 3H", their_count=3),
        goal=wins(),
        explain=msg("You **win by holding every card**. Until then, anyone can fight back."),
        rules=["war.winning"],
    ),
    Prediction(
        msg("Not enough cards"),
        msg("Seat 2 has only two cards left, and a war needs four. What do you think happens?"),
        id="predict-too-few",
        show=[Cards("9H ?? ?? ?? ??", msg("Seat 1")), Cards("9C ?? ??", msg("Seat 2"))],
        options=[msg("Seat 2 loses"), msg("Seat 2's last card fights"), msg("The game is a draw")],
        reasons=[msg("It seems fairest"), msg("It is simplest"), msg("We play it that way at home")],
    ),
    Play(
        msg("Run out of cards"),
        msg("Flip, and see what this table does."),
        id="too-few",
        recall=["predict-too-few"],
        game="war",
        deal=war_deal("9H", "9C AD KH", their_count=3),
        goal=finishes(),
        explain=msg(
            "Here, a player with **too few cards for a war loses**. "
            "The other two ways are fine too, if everyone agrees first. Such a choice is a **house rule**."
        ),
        rules=["war.too-few"],
    ),
    Question(
        msg("Spot the house rule"),
        msg("Three of these are the rules of War. Which is a house rule, that players must agree on?"),
        id="spot-house-rule",
        answer=msg("Won cards are shuffled before they go under the pile"),
        wrong={
            msg("The higher card takes both cards"): msg("That is the heart of the game, not a house rule."),
            msg("A tie starts a war"): msg("That is a rule of the game. It is where the name comes from."),
            msg("You win by holding every card"): msg("That is a rule of the game: it is how War is won."),
        },
        hints=[msg("Which one could you change, and still be playing the same game?")],
        explain=msg("The rules do not say which won card goes under first. At this table we shuffle them."),
        rules=["war.pickup"],
    ),
    Explore(
        msg("Your house, your rules"),
        msg("Open **House rules** and change one. Then play until a war begins."),
        id="change-a-rule",
        activity=lambda seed: table_for(War(seed), controls=["setup", "next-war"]),
        goal=lambda table: table.game.rules != WarRules() and (table.game.wars > 0 or table.game.over),
        progress=lambda table: msg("No rule has changed yet.") if table.game.rules == WarRules() else None,
        solution=[{"type": "setup", "rules": {"down_cards": 1}}, {"type": "next-war"}],
        hints=[msg("Try more face-down cards in a war. Then press **Next war**.")],
        explain=msg("Flip on to see your rule at work. The next steps go back to the usual rules."),
    ),
    Question(
        msg("The short game"),
        msg(
            "A whole game can take very long. In the **short game**, the first to win three wars wins. "
            "Ada has won 20 plain battles and 1 war. Ben has won 9 plain battles and 3 wars. Who wins?"
        ),
        id="short-game-rule",
        answer=msg("Ben"),
        wrong={
            msg("Ada"): msg("Ada won more battles, but only wars count in the short game."),
            msg("Nobody yet"): msg("In the short game you need not hold every card. Three wars are enough."),
        },
        order=[msg("Ada"), msg("Ben"), msg("Nobody yet")],
        explain=msg("Only wars count, and a war with several ties is still one war."),
        rules=["war.short-game", "war.three-wars"],
    ),
    Prediction(
        msg("How short is short?"),
        msg("You are about to play a short game. How many battles do you think it will take?"),
        id="predict-length",
        between=(1, 1000),
        reasons=[msg("Ties are rare"), msg("Ties come often"), msg("It is just a guess")],
    ),
    Play(
        msg("Play for real"),
        msg("A fresh shuffle, and no cheating. First to win three wars!"),
        id="short-game",
        recall=["predict-length"],
        game="war",
        house_rules={"wars_to_win": 3},
        goal=finishes(),
        controls=["auto", "next-war"],
        explain=msg(
            "One game cannot prove a prediction right or wrong. "
            "Ask your neighbours how many battles theirs took."
        ),
    ),
]
