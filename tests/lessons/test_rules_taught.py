"""Each published rule, and the step that teaches it."""

import pytest

from cardwidgets.activities.rulebook import CREDITS, RULES
from cardwidgets.course import lesson_ids, load_lesson

PUBLISHED = {
    "war.deal": "learn-war/deal",
    "war.ranks": "learn-war/top-card",
    "war.battle": "learn-war/first-flips",
    "war.war": "learn-war/first-war",
    "war.another-tie": "learn-war/stack-second-tie",
    "war.winning": "learn-war/all-cards",
    "war.short-game": "learn-war/short-game-rule",
    "arneson.hand": "war-with-choices/first-choice",
    "arneson.battle": "war-with-choices/first-choice",
    "arneson.war": "war-with-choices/start-a-war",
    "arneson.spoils": "war-with-choices/win-a-war",
    "split.game": "make-a-match/deck",
    "split.fit": "make-a-match/join",
    "split.weak": "make-a-match/weak",
    "split.strong": "make-a-match/strong",
    "split.perfect": "make-a-match/perfect",
    "split.reference": "make-a-match/reference",
    "split.weak-bonus": "make-a-match/weak-bonus",
    "split.strong-bonus": "make-a-match/strong-bonus",
    "split.perfect-bonus": "make-a-match/perfect-bonus",
    "split.upgrade": "make-a-match/upgrade-to-perfect",
    "split.bonus-first": "split-turn/three-bonuses",
    "split.set-up": "split-turn/who-starts",
    "split.order": "split-turn/who-starts",
    "split.draw": "split-turn/draw-discard",
    "split.take": "split-turn/take-deep",
    "split.play": "split-turn/whole-turn",
    "split.discard": "split-turn/draw-discard",
    "split.going-out": "split-turn/go-out",
    "split.pile-ends": "split-turn/pile-ends",
    "split.last-chance": "split-turn/last-chance",
    "split.marking": "keep-the-score/first-mark",
    "split.next-deal": "keep-the-score/next-dealer",
    "split.marks-stay": "keep-the-score/round-two",
    "split.score": "keep-the-score/boxes-that-count",
    "split.winning": "keep-the-score/who-wins",
}


@pytest.mark.parametrize(("rule", "place"), PUBLISHED.items())
def test_a_published_rule_is_taught_by_its_step(rule, place):
    lesson, step_id = place.split("/")
    (step,) = [step for step in load_lesson(lesson).steps if step.id == step_id]
    assert RULES[rule] in step.sources


def test_only_these_rules_are_marked_as_published():
    assert {rule.id for rule in RULES.values() if rule.source == "published"} == set(PUBLISHED)


def test_rulings_and_secondary_facts_are_taught_too():
    assert {rule.id for name in lesson_ids() for rule in load_lesson(name).rules} == set(RULES)


def test_the_authors_are_credited():
    credits = {game: " ".join(map(str, lines)) for game, lines in CREDITS.items()}
    assert "Erik Arneson" in credits["war"]
    assert "Erik Arneson" in credits["arneson"]
    assert "Mario Reeves" in credits["split"]
    assert "unaffiliated" in credits["split"]
