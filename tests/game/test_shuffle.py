import hashlib
import random
import secrets
from collections import Counter
from itertools import product

import pytest

from bot.game import shuffle
from bot.game.cards import DECK
from bot.game.shuffle import audited_deck, commitment, shuffled

SECRET = "5a" * 32
DEALS = 10_000
FREEDOM = 51 * 51
# Seven standard deviations: a fair shuffle goes past it less than once in ten billion runs.
LIMIT = FREEDOM + 7 * (2 * FREEDOM) ** 0.5


def chi_square(decks):
    seen = Counter(pair for deck in decks for pair in enumerate(deck))
    expected = DEALS / 52
    total = sum((seen[pair] - expected) ** 2 / expected for pair in product(range(52), DECK))
    return total * 51 / 52  # a deck holds each card once, which inflates Pearson's sum by 52/51


def test_the_usual_shuffle_puts_every_card_everywhere_evenly():
    assert chi_square(shuffled(secrets.randbelow) for _ in range(DEALS)) < LIMIT


def test_the_audited_shuffle_puts_every_card_everywhere_evenly():
    assert chi_square(audited_deck(SECRET, 7, ["cut"], deal + 1) for deal in range(DEALS)) < LIMIT


@pytest.mark.parametrize(
    "biased",
    [lambda chance, bound: chance.randrange(bound - 1), lambda chance, bound: chance.randrange(64) % bound],
    ids=["off by one", "modulo"],
)
def test_a_biased_shuffle_is_caught(biased):
    chance = random.Random(1)
    assert chi_square(shuffled(lambda bound: biased(chance, bound)) for _ in range(DEALS)) > LIMIT


def test_bytes_that_would_favour_small_numbers_are_skipped(monkeypatch):
    monkeypatch.setattr(shuffle, "_stream", lambda seed: iter([255, 208, 207] + [0] * 50))
    assert audited_deck(SECRET, 7, [], 1)[-1] == DECK[207 % 52]


def test_every_input_changes_the_deck_and_none_runs_into_the_next():
    inputs = [
        (SECRET, 1, [], 11),
        (SECRET, 11, [], 1),
        (SECRET, 1, [], 1),
        ("5b" * 32, 1, [], 1),
        *(
            (SECRET, 1, cuts, 1)
            for cuts in ([""], ["", ""], ["1"], ["ab"], ["a", "b"], ["b", "a"], ["a,b"], ["a,1:b"])
        ),
    ]
    decks = {audited_deck(*given) for given in inputs}
    assert len(decks) == len(inputs)
    assert all(sorted(deck) == sorted(DECK) for deck in decks)


def test_the_commitment_is_the_hash_of_the_secret_as_written():
    assert commitment(SECRET) == hashlib.sha256(b"5a" * 32).hexdigest()
