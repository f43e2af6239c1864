"""Seeded random damage, to show that a reader gives a result or a clear refusal and nothing else."""

import copy
import random

from cardengine import CardError

ODD_VALUES = [
    *(None, True, False, 0, -1, 1, 2, 7, 2.5, 10**30, float("inf"), float("nan")),
    *("", " ", "x", "7H", "-1", "{0}", "²", "<b>", "=1+1", "\0", "\ud800", "é" * 5000),
    *([], [[]], [None], ["7H"], [1, 2], {}, {"type": None}, {"": []}),
]


def damaged_text(sample, count=300, seed=0):
    """Copies of a str or of bytes, each with a few pieces cut, repeated, replaced or added."""
    chance = random.Random(seed)
    for _ in range(count):
        result = sample
        for _ in range(chance.randint(1, 3)):
            start = chance.randrange(len(result) + 1)
            end = start + chance.choice([0, 1, 1, 1, 3, 20])
            if isinstance(sample, bytes):
                noise = chance.randbytes(chance.randint(1, 2))
            else:
                noise = chance.choice("0179AHx+-:,;. \t\n\"'{}[]%&=♥²\0\ufe0f")
            middle = chance.choice([sample[:0], result[start:end] * 2, noise, noise])
            result = result[:start] + middle + (result[end:] if chance.random() < 0.95 else sample[:0])
        yield result


def damaged_data(sample, count=300, seed=0):
    """Copies of a JSON-like dict or list, each with one value somewhere removed or replaced."""
    chance = random.Random(seed)
    for _ in range(count):
        result = parent = copy.deepcopy(sample)
        while True:
            key = chance.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
            if not (isinstance(parent[key], dict | list) and parent[key] and chance.random() < 0.7):
                break
            parent = parent[key]
        if chance.random() < 0.2:
            del parent[key]
        else:
            parent[key] = copy.deepcopy(chance.choice(ODD_VALUES))
        yield result


def read_or_refuse(reader, inputs):
    """The results for the inputs that were read. Fails on any other error, or if none was refused."""
    results, refusals = [], []
    for damaged in inputs:
        try:
            results.append(reader(damaged))
        except CardError as error:
            refusals.append(str(error))
    assert refusals, "no damage was noticed"
    for message in refusals:
        assert 10 < len(message) < 500, message
        assert "\n" not in message, message
    return results
