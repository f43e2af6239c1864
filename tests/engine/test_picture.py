from xml.etree import ElementTree

from cardengine import Split, War


def words(game):
    return " ".join(ElementTree.fromstring(game._repr_svg_()).itertext())


def test_a_war_is_drawn_without_its_face_down_cards_until_it_is_won():
    game = War(deals=[{"piles": ["7H 2C 3C 4C KS AS", "7S 2D 3D 4D KH 5H"]}])
    game.play("flip")
    game.play("flip")
    assert words(game) == "Seat 1 (cards held: 1) 7 ♥ K ♠ Seat 2 (cards held: 1) 7 ♠ K ♥"
    game.play("flip")
    assert "7 ♥ 2 ♣ 3 ♣ 4 ♣ K ♠ A ♠" in words(game)


def test_split_is_drawn_without_anyones_hand():
    game = Split(deals=[{"hands": ["AH 3C", "KS"], "row": "2C", "pile": "5S", "matches": [[], ["QC+QH"]]}])
    assert words(game) == (
        "The row (in the pile: 1) 2 ♣ Seat 1 (in hand: 2, score: 0) Seat 2 (in hand: 1, score: 0) Q ♣ Q ♥"
    )
