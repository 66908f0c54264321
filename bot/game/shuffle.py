"""One shuffle, fed by the system's randomness or by an audited table's secret.

docs/fairness.md specifies the audited shuffle. Published proofs depend on every byte of it.
"""

import hashlib
import hmac
from collections.abc import Callable, Iterator, Sequence
from itertools import count

from bot.game.cards import DECK, Cards


def shuffled(below: Callable[[int], int]) -> Cards:
    """Fisher-Yates, top card first. `below(n)` picks evenly from 0 to n − 1, like `secrets.randbelow`."""
    deck = list(DECK)
    for place in range(len(deck) - 1, 0, -1):
        other = below(place + 1)
        deck[place], deck[other] = deck[other], deck[place]
    return tuple(deck)


def commitment(secret: str) -> str:
    """The SHA-256 of the secret as it is written, so that `sha256sum` can check it."""
    return hashlib.sha256(secret.encode()).hexdigest()


def audited_deck(secret: str, lobby_id: int, cuts: Sequence[str], deal: int) -> Cards:
    fields = [field.encode() for field in ("guts-shuffle-1", str(lobby_id), str(deal), *cuts)]
    # Each field carries its length, so no two lists of cuts give the same message.
    message = b"".join(b"%d:%b," % (len(field), field) for field in fields)
    stream = _stream(hmac.digest(bytes.fromhex(secret), message, "sha256"))

    def below(bound: int) -> int:
        # The last, incomplete run of byte values would favour small numbers.
        limit = 256 - 256 % bound
        while (byte := next(stream)) >= limit:
            pass
        return byte % bound

    return shuffled(below)


def _stream(seed: bytes) -> Iterator[int]:
    for block in count():
        yield from hashlib.sha256(seed + block.to_bytes(4, "big")).digest()
