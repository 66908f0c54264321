"""Reading messages as a player would."""

import re

from bot.game.cards import DECK, RANK_NAMES, face
from tests.flows.den import labels, parts, said, text_of

_SUITS = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}
_SPELLINGS = {
    word: card for card in DECK for word in (card, face(card), f"{RANK_NAMES[card[0]]} of {_SUITS[card[1]]}")
}
_CARD = re.compile(rf"(?<![A-Za-z0-9])(?:{'|'.join(_SPELLINGS)})(?![A-Za-z0-9])")


def cards_in(text):
    """However they are spelt: A♠, As or ace of spades."""
    return {_SPELLINGS[word] for word in _CARD.findall(text)}


def cards(names):
    return set(names.split())


def line_with(text, word):
    assert word in text
    return next(line for line in text.splitlines() if word in line)


def own_cards(text):
    return cards_in(line_with(text, "Your cards:"))


def dm(den, name):
    return text_of(den.dms(name)[-1])


def hand_message(den):
    """A nudge may lie under it."""
    return next(text_of(message) for message in reversed(den.public) if "My cards" in labels(message))


def menu(message):
    return next(part for part in parts(message) if "options" in part)


def refusal(result):
    assert result.response.ephemeral
    return said(result)


def books(den):
    """Everybody's stack in the order that they joined, then the pot."""
    return (*(den.view().stack(guest.player) for guest in den.view().guests), den.pot)


async def declare(den, staying):
    """Those named are In and the rest Out, in the order of the seats."""
    for name in den.stacks:
        await den.press(name, "In" if name in staying.split() else "Out")


async def edited(den):
    """Wait until the channel has been shown the present step. Edits are spaced out."""
    for _ in range(12):
        if den.live.awaits_showing:
            await den.wait(0.5)
    assert not den.live.awaits_showing


async def counted(den):
    """Hold on through the count."""
    while den.view().hand.step == "count":
        await den.wait_out()


async def send_control(den, name, custom_id, values=None):
    """Use a control as a phone does that has not yet had the message's last edit."""
    member = den.member(name)
    stored = den.env.backend.get_message(den.channel.id, den.private(name)[-1].id)
    if values is None:
        stale = {"type": 2, "style": 2, "label": "Stale", "custom_id": custom_id}
    else:
        options = [{"label": value, "value": value} for value in values]
        stale = {"type": 3, "custom_id": custom_id, "options": options, "max_values": len(values)}
    stored.components = [{"type": 1, "components": [stale]}]
    message = den.private(name)[-1]
    if values is None:
        return await member.click(message, custom_id=custom_id)
    return await member.select(message, values, custom_id=custom_id)


def control(den, name, label):
    """The custom_id of a button on a panel, enabled or not."""
    return next(part["custom_id"] for part in parts(den.private(name)[-1]) if part.get("label") == label)
