"""What the table saw happen, a line each."""

from collections.abc import Mapping, Sequence

from bot.game.state import Event
from bot.ui.language import tr, tr_plural
from bot.ui.results import name_in
from bot.ui.text import cards


def tell(event: Event, names: Mapping[int, str]) -> str:
    name, amount = name_in(names, event.player), event.amount
    match event.what:
        case "drew" if amount:
            # Translators: swapped that many cards.
            return tr_plural("{name} drew {count}", "{name} drew {count}", amount, name=name)
        case "drew":
            return tr("{name} drew none", name=name)
        case "bought":
            return tr("{name} bought the mystery hand for {amount}", name=name, amount=amount)
        case "took":
            taken, given = cards(event.cards[:1]), cards(event.cards[1:])
            return tr("{name} took {taken} and gave up {given}", name=name, taken=taken, given=given)
        case "passed-cards":
            return tr_plural(
                "Everybody passed {count} card to the right",
                "Everybody passed {count} cards to the right",
                amount,
            )
        case "check":
            return tr("{name} checked", name=name)
        case "bet":
            return tr("{name} bet {amount}", name=name, amount=amount)
        case "call":
            return tr("{name} called {amount}", name=name, amount=amount)
        case "raise":
            return tr("{name} raised to {amount}", name=name, amount=amount)
        case "fold":
            return tr("{name} folded", name=name)
        case "paid-in":
            return tr("{name} paid {amount} to come in", name=name, amount=amount)
        case "topped-up":
            return tr("{name} topped up by {amount}", name=name, amount=amount)
        case "shared":
            return tr("{name} took {amount} left in the pot", name=name, amount=amount)
        case "expired":
            return tr("{name} sat out too long and was cashed out", name=name)
        case "left":
            return tr("{name} left the table", name=name)
        case "removed":
            return tr("{name} was removed from the table", name=name)
        case "knocked-out":
            return tr("{name} is out of the tournament", name=name)
        case "hosts":
            return tr("{name} is now the host", name=name)
        case "changed":
            return tr("The game has changed")


def recent(
    events: Sequence[Event], names: Mapping[int, str], most: int, room: int | None = None
) -> str | None:
    """The last few, in small print, and fewer if they would take more characters than there is room for."""
    told = [tell(event, names) for event in events[-most:]]
    while told:
        text = "-# " + " · ".join(["…"] * (len(events) > len(told)) + told)
        if room is None or len(text) <= room:
            return text
        del told[0]
    return None
