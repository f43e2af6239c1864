"""War with choices: Arneson's variant, and why the loser of a war gets two cards back."""

from cardengine import DECK, msg
from cardengine.rng import Rng, Stream
from cardwidgets.activities.lessons import (
    Cards,
    Play,
    Practice,
    Prediction,
    Question,
    does,
    finishes,
    ties,
    wins,
    wins_battles,
    wins_war,
)
from cardwidgets.activities.lessons.practice.battles import laid_out, share, staged_choices
from cardwidgets.course._staging import war_deal

TITLE = msg("War with choices")

_HIGH_CARDS = Rng(3, Stream.DEAL).shuffled([card for card in DECK if card.rank >= 8])

STEPS = [
    Play(
        msg("Choose your card"),
        msg("In this War you hold a **hand** of three cards. Psst: seat 2 will play 9S. Beat it!"),
        id="first-choice",
        game="arneson",
        deal=war_deal("4C QD 7H 5S", "9S 2H 6D"),
        opponent=["play 9S"],
        goal=wins_battles(),
        turns=1,
        wrong={"play": msg("That card is lower than 9S, so seat 2 took both.")},
        hints=[msg("From low to high: 2 to 10, then jack, queen, king, ace.")],
        explain=msg("The higher card takes both, as in War. Then you each **draw back up to three**."),
        rules=["arneson.hand", "arneson.battle"],
    ),
    Question(
        msg("Where do they go?"),
        msg("You won these two cards. Where do they go?"),
        id="won-cards",
        show=[Cards("QD 9S", msg("You won")), Cards("4C 5S 7H", msg("Your hand"))],
        answer=msg("Under my pile"),
        wrong={
            msg("Into my hand"): msg("A hand holds three cards, and is refilled from the top of your pile."),
            msg("Out of the game"): msg("No card ever leaves the game. You will get to play them later."),
        },
        hints=[msg("This part is the same as in plain War.")],
        explain=msg("Won cards go under your pile. Your new card, 5S, came from the top of it."),
        rules=["arneson.battle"],
    ),
    Play(
        msg("Save your best"),
        msg("Seat 2 will play 8C, and then KS. Win **both** battles."),
        id="save-the-ace",
        game="arneson",
        deal=war_deal("AH 10D 3C 5S 2D", "8C KS 4H"),
        opponent=["play 8C", "play KS"],
        goal=wins_battles(2),
        turns=2,
        wrong={
            "play AH": msg("Your ace beat the 8, but now nothing in your hand can beat the king."),
            "play": msg("That card lost its battle, and you need to win both."),
        },
        hints=[msg("Only one of your cards beats a king. Keep it until the king comes.")],
        explain=msg("Winning by a little is as good as winning by a lot."),
    ),
    Practice(
        msg("Just enough"),
        msg("Do not waste your high cards."),
        id="practise-choices",
        kinds=["cheapest-win"],
        target=3,
    ),
    Play(
        msg("Lose on purpose"),
        msg("Seat 2 will play AS, then JD, then 9C. Win **two of the three** battles."),
        id="lose-cheaply",
        game="arneson",
        deal=war_deal("QH 10S 3D 2C 4S 5H", "AS JD 9C"),
        opponent=["play AS", "play JD", "play 9C"],
        goal=wins_battles(2),
        turns=3,
        wrong={"play": msg("Now you cannot win two. You need QH for the jack, and 10S for the 9.")},
        hints=[msg("Nothing of yours beats the ace. Which card can you best spare?")],
        explain=msg("When you must lose, lose your worst card."),
    ),
    Question(
        msg("No peeking"),
        msg("We have been telling you seat 2's cards. How would you keep a real game fair?"),
        id="secret",
        show=[Cards("??", msg("Seat 1")), Cards("??", msg("Seat 2"))],
        answer=msg("Both choose in secret, then show together"),
        wrong={
            msg("Seat 1 shows a card, then seat 2 chooses"): msg(
                "Then seat 2 could always win cheaply or lose cheaply, just as you did."
            ),
            msg("Both keep their hands face up"): msg("Then each would wait to see what the other picks."),
        },
        explain=msg("Nobody sees the other's card until both have chosen."),
        rules=["arneson.secret"],
    ),
    Play(
        msg("Start a war"),
        msg("Seat 2 will play 8S. Make a **tie**, and watch where the face-down cards come from."),
        id="start-a-war",
        game="arneson",
        deal=war_deal("8H KD 3C 5S", "8S JD 2H"),
        opponent=["play 8S"],
        goal=ties(),
        turns=1,
        wrong={"play": msg("That settled the battle. A tie needs two cards of the same rank.")},
        hints=[msg("Suits do not matter. Look for the same number.")],
        explain=msg(
            "Three cards from each **pile** go face down. You will choose the fourth from your **hand**."
        ),
        rules=["arneson.war"],
    ),
    Question(
        msg("The fourth card"),
        msg("Which card will fight this war for you?"),
        id="fourth-card",
        show=[Cards("8H ?? ?? ??", msg("On the table")), Cards("3C 5S KD", msg("Your hand"))],
        answer=msg("A card that I choose from my hand"),
        wrong={
            msg("The top card of my pile"): msg(
                "That is plain War. Here the pile gives only the face-down cards."
            ),
            msg("One of the face-down cards"): msg("The face-down cards never fight. They are the prize."),
        },
        explain=msg("You choose it. So it pays to keep a high card in hand, ready for a war."),
        rules=["arneson.war"],
    ),
    Prediction(
        msg("The two tied cards"),
        msg("This game has a twist. Who do you think gets the two cards that began the war?"),
        id="predict-pair",
        show=Cards("8H 8S"),
        options=[msg("The winner of the war"), msg("The loser of the war"), msg("One each")],
        reasons=[msg("That is how plain War goes"), msg("It seems fairest"), msg("It would be a good twist")],
    ),
    Play(
        msg("Win the war"),
        msg("Seat 2 will choose JD. Win the war, and keep your eye on the two 8s."),
        id="win-a-war",
        recall=["predict-pair"],
        game="arneson",
        deal=war_deal("8H KD 3C 5S", "8S JD 2H"),
        moves=["play 8H", "play 8S"],
        opponent=["play JD"],
        goal=wins_war(),
        turns=1,
        wrong={"play": msg("That card is lower than JD, so seat 2 won the war.")},
        hints=[msg("You need a card above a jack.")],
        explain=msg("The **loser takes the two tied cards**. The winner takes all the rest."),
        rules=["arneson.spoils"],
    ),
    share(["8H", "8S"], ["KD", "JD"], seat=1, id="winners-share", title=msg("The winner's share")),
    Play(
        msg("Lose a war, and smile"),
        msg("Seat 2 will play AS, then 9D. Get **both aces** under your pile."),
        id="lose-a-war",
        game="arneson",
        deal=war_deal("AH QC 2D 10S", "AS 9D 5H"),
        opponent=["play AS", "play 9D"],
        goal=does("consolation"),
        turns=1,
        wrong={"play": msg("You did not get the aces. Tie with them first, and then lose the war.")},
        hints=[msg("Who takes the two tied cards?"), msg("Tie with AH, then choose a card below a 9.")],
        explain=msg("You lost the war, but came away with both aces. One of them was seat 2's!"),
        rules=["arneson.spoils"],
    ),
    Question(
        msg("Why two cards?"),
        msg("Seat 1 lost this war. Why does it pick up two cards?"),
        id="why-two",
        show=laid_out(staged_choices([["AH", "AS"], ["2D", "9D"]])),
        answer=msg("The loser takes the tied pair that began the war"),
        wrong={
            msg("The loser keeps their own two face-up cards"): msg(
                "2D is lost with the war. Seat 1 takes both aces, and one of them was seat 2's."
            ),
            msg("The loser picks any two cards"): msg(
                "There is no picking. It is always the same two cards."
            ),
            msg("The loser takes the last two cards played"): msg("The fourth cards both go to the winner."),
        },
        hints=[msg("Which two cards did you get in the last step?")],
        explain=msg(
            "So a war has two prizes, and you have a real choice: "
            "fight for the big heap, or lose cheaply for a high pair."
        ),
        rules=["arneson.spoils"],
    ),
    Play(
        msg("Tie twice"),
        msg("Seat 2 will play 5C, then 10H, then QS. Tie **twice**, and then win."),
        id="second-tie",
        game="arneson",
        deal=war_deal("5D 10C KH 2S", "5C 10H QS"),
        opponent=["play 5C", "play 10H", "play QS"],
        goal=ties(2) & wins_war(),
        turns=1,
        wrong={
            "play": msg("That ends the war too soon, or loses it. Tie with the 5, tie with the 10, then win.")
        },
        hints=[msg("Keep your king for last.")],
        explain=msg(
            "After another tie, you each choose one more card. The loser still gets only the first pair."
        ),
        rules=["arneson.another-tie"],
    ),
    Practice(
        msg("Who gets what?"),
        msg("Share out each war between its winner and its loser."),
        id="practise-shares",
        kinds=["share-spoils"],
        target=4,
    ),
    Play(
        msg("The last two cards"),
        msg("Seat 2's pile is empty. It will play KS and then 6D from its hand. Take them both."),
        id="empty-pile",
        game="arneson",
        deal=war_deal("AH 7C 3D 2S 4H", "KS 6D", their_count=2),
        opponent=["play KS", "play 6D"],
        goal=wins(),
        turns=2,
        wrong={"play": msg("Seat 2 won that battle, so it fights on.")},
        hints=[msg("The king comes first.")],
        explain=msg(
            "With no pile, a player fights on from hand. "
            "But a tie would have lost at once, with no cards to lay face down."
        ),
        rules=["arneson.empty-pile", "war.winning"],
    ),
    Prediction(
        msg("Make a plan"),
        msg("Next comes a real game, with no peeking. Which plan do you think works best?"),
        id="predict-plan",
        options=[
            msg("Always play my highest card"),
            msg("Play low, and save high cards for wars"),
            msg("It makes no difference"),
        ],
        reasons=[msg("High cards win battles"), msg("Wars are worth the most"), msg("It is all luck")],
    ),
    Play(
        msg("Play for real"),
        msg("This deck has only 8s and above, so wars come often. First to win **two wars**!"),
        id="real-game",
        recall=["predict-plan"],
        game="arneson",
        deal={"piles": [_HIGH_CARDS[::2], _HIGH_CARDS[1::2]]},
        house_rules={"wars_to_win": 2},
        goal=finishes(),
        explain=msg(
            "One game cannot show which plan is best, because luck plays too. "
            "How many games would convince you?"
        ),
    ),
]
