import contextlib
import hashlib
import hmac
import json
import random
import re
from dataclasses import replace
from pathlib import Path

import pytest

from bot.game.cards import DECK
from bot.game.errors import Refusal
from bot.game.proof import (
    LARGEST_PROOF,
    LONGEST_PHRASE,
    MOST_CUTS,
    MOST_DEALS,
    Cut,
    Deal,
    Proof,
    phrases_for,
    read_proof,
    verify,
    write_proof,
)
from bot.game.shuffle import audited_deck, commitment

SECRET = "5a" * 32
LOBBY = 2**63 + 1
CUTS = (Cut('say "when"\n', 1), Cut("żółw 🂡", 3), Cut("too late", 5))
DEALS = tuple(Deal(n, 3, audited_deck(SECRET, LOBBY, phrases_for(CUTS, n), n)[:6]) for n in range(1, 5))
PROOF = Proof(12, LOBBY, commitment(SECRET), SECRET, CUTS, DEALS)
TEXT = write_proof(PROOF).decode()


def edited(**fields):
    return json.dumps(json.loads(TEXT) | fields).encode()


def third_deal(cards):
    return {"deals": (*DEALS[:2], replace(DEALS[2], cards=cards), DEALS[3])}


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        ("\ufeff" + TEXT).encode("utf-16-be"),
        json.dumps(json.loads(TEXT), indent="\t", sort_keys=True).encode(),
        edited(secret=SECRET.upper()),
    ],
    ids=["as written", "BOM", "Notepad", "big-endian", "re-indented", "upper case"],
)
def test_a_proof_verifies_however_it_was_saved(saved):
    assert read_proof(saved) == PROOF
    verify(read_proof(saved))


def test_a_table_that_never_dealt_has_a_proof():
    empty = replace(PROOF, cuts=(), deals=())
    assert read_proof(write_proof(empty)) == empty


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"secret": "5b" * 32}, "secret does not match the commitment"),
        ({"secret": "5b" * 32, "commitment": commitment("5b" * 32)}, "Deal 1 is wrong"),
        ({"lobby_id": LOBBY + 1}, "Deal 1 is wrong"),
        ({"cuts": CUTS[:1]}, "Deal 3 is wrong"),
        ({"cuts": (CUTS[1], CUTS[0])}, "Deal 3 is wrong"),
        ({"cuts": (CUTS[0], replace(CUTS[1], from_deal=2))}, "Deal 2 is wrong"),
        ({"deals": DEALS[1:]}, "Deal 1 is missing"),
        ({"deals": (DEALS[0], *DEALS[2:])}, "Deal 2 is missing"),
        ({"deals": (*DEALS, DEALS[1])}, "Deal 2 is repeated"),
        (third_deal((*DEALS[2].cards[:5], DEALS[2].cards[0])), "Deal 3 is wrong: card 6"),
        (third_deal(DEALS[2].cards[:2]), "Deal 3 is wrong"),
        (third_deal((*audited_deck(SECRET, LOBBY, phrases_for(CUTS, 3), 3), "As")), "Deal 3 is wrong"),
    ],
)
def test_a_changed_proof_fails_and_says_where(change, says):
    changed = read_proof(write_proof(replace(PROOF, **change)))
    with pytest.raises(Refusal, match=says):
        verify(changed)


MALFORMED = {
    "empty": (b"", "line 1"),
    "cut short": (TEXT[: TEXT.index('"secret"')].encode(), "line 7"),
    "a picture": (b"\x89PNG\r\n\x1a\n", "not JSON"),
    "deeply nested": (b"[" * 1_000_000, "not JSON"),
    "endless number": (b"9" * 1_000_000, "not JSON"),
    "oversized": (TEXT.encode() + b" " * LARGEST_PROOF, "too big"),
    "other JSON": (b"[]", '"format"'),
    "doubled field": (TEXT.replace('"table"', '"secret": "", "table"').encode(), "twice"),
    "newer": (edited(version=2), "version 2"),
    "bare id": (edited(lobby_id=5), '"lobby_id"'),
    "short secret": (edited(secret="5a"), '"secret"'),
    "no deals": (edited(deals=None), '"deals"'),
    "many deals": (edited(deals=[{}] * (MOST_DEALS + 1)), "5,000"),
    "many cuts": (edited(cuts=[{}] * (MOST_CUTS + 1)), "50"),
    "long phrase": (edited(cuts=[{"phrase": "x" * 101, "from_deal": 1}]), "cut 1"),
    "half an emoji": (edited(cuts=[{"phrase": "\ud83c", "from_deal": 1}]), "cut 1"),
    "no such card": (edited(deals=[{"number": 1, "seats": 2, "cards": "As Zz"}]), "deal 1"),
    "true for one": (edited(deals=[{"number": True, "seats": 2, "cards": "As Ks"}]), '"number"'),
}


@pytest.mark.parametrize(("data", "says"), MALFORMED.values(), ids=MALFORMED)
def test_a_malformed_file_is_refused_with_the_cause(data, says):
    with pytest.raises(Refusal, match=says):
        read_proof(data)


def test_no_damaged_byte_changes_a_verified_card():
    chance = random.Random(1)
    for _ in range(1_000):
        data = bytearray(TEXT.encode())
        data[chance.randrange(len(data))] = chance.choice(b'09Asch"[{,: \xff')
        with contextlib.suppress(Refusal):
            verify(proof := read_proof(bytes(data)))
            assert [deal.cards for deal in proof.deals] == [deal.cards for deal in DEALS]


def test_the_longest_table_fits_even_after_an_editor():
    longest = replace(
        PROOF,
        cuts=(Cut("🂡" * LONGEST_PHRASE, MOST_DEALS + 1),) * MOST_CUTS,
        deals=tuple(Deal(number + 1, 10, DECK) for number in range(MOST_DEALS)),
    )
    text = json.dumps(json.loads(write_proof(longest)), indent=8).replace("\n", "\r\n")
    assert read_proof(text.encode("utf-16")) == longest


def test_the_documented_vector_is_true():
    page = (Path(__file__).parents[2] / "docs" / "fairness.md").read_text(encoding="utf-8")
    example = re.search(r"```json\n(.*?)```", page, re.DOTALL)[1].encode()
    steps = dict(re.findall(r"^(message|seed|block 0|deck) +(.+)$", page, re.MULTILINE))
    proof = read_proof(example)
    verify(proof)
    assert write_proof(proof) == example
    seed = hmac.digest(bytes.fromhex(proof.secret), steps["message"].encode(), "sha256")
    assert steps["seed"] == seed.hex()
    assert steps["block 0"] == hashlib.sha256(seed + bytes(4)).hexdigest()
    deck = audited_deck(proof.secret, proof.lobby_id, phrases_for(proof.cuts, 2), 2)
    assert steps["deck"] == " ".join(deck)
