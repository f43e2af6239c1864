import pytest

from cardengine import Card, CardError, Pad, Split, War, replay


@pytest.mark.parametrize("blank", [None, "", "  "])
@pytest.mark.parametrize(
    "attempt",
    [
        lambda blank: War(down_cards=blank),
        lambda blank: War(pickup=blank),
        lambda blank: Split(players=blank),
        lambda blank: War(1).play(blank),
        lambda blank: Pad(negative=blank),
        lambda blank: replay({"format": 1, "game": "war", "moves": [blank]}),
        Card,
    ],
)
def test_an_empty_box_is_not_shown_as_python(attempt, blank):
    with pytest.raises(CardError) as refusal:
        attempt(blank)
    assert "None" not in str(refusal.value)
    assert "'" not in str(refusal.value)


def test_a_rule_with_no_real_limit_names_none():
    with pytest.raises(CardError, match=r"wars_to_win must be a whole number, 1 or more\.$"):
        War(wars_to_win="3e")
