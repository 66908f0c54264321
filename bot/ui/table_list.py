"""Finding a game: `/guts tables`, and the ping of a new table."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.game.view import View
from bot.ui.dealers_choice import table_title
from bot.ui.language import tr, tr_plural
from bot.ui.results import name_in
from bot.ui.screen import Screen
from bot.ui.text import lines
from bot.ui.waiting_list import line_length

MOST_CHARACTERS = 3800  # of 4,000, which leaves room for the heading and the count of the rest


@dataclass(frozen=True, slots=True)
class Listing:
    view: View
    channel_id: int
    link: str  # to the table's message


def tables_screen(listings: Sequence[Listing], tournaments: Sequence[str] = ()) -> Screen:
    """Those with a seat to take come first. `tournaments` are the entries that follow them."""
    share = MOST_CHARACTERS // 2 if listings else MOST_CHARACTERS
    coming = lines("### " + tr("Tournaments"), _as_many_as_fit(tournaments, share)) if tournaments else ""
    if not listings:
        none = tr("No table is open in the channels that you can see. `/guts start` opens one.")
        return Screen(lines(none, coming))
    listings = sorted(listings, key=lambda listing: listing.view.free_seats <= len(listing.view.line))
    entries, room = [_entry(listing, linked=True) for listing in listings], MOST_CHARACTERS - len(coming)
    if len(lines(*entries)) > room:  # a channel's mention is a link too, and far shorter
        entries = [_entry(listing, linked=False) for listing in listings]
    return Screen(lines("### " + tr("Open tables"), _as_many_as_fit(entries, room), coming), tone="plain")


def _as_many_as_fit(entries: Sequence[str], room: int) -> str:
    shown: list[str] = []
    for entry in entries:
        if len(lines(*shown, entry)) > room:
            break
        shown.append(entry)
    others = len(entries) - len(shown)
    return lines(*shown, tr_plural("…and {count} more", "…and {count} more", others) if others else None)


def _entry(listing: Listing, *, linked: bool) -> str:
    view = listing.view
    game = f"[{table_title(view)}]({listing.link})" if linked else table_title(view)
    facts = [
        tr("Ante **{chips}**", chips=view.stakes.ante),
        tr("Buy-in **{chips}**", chips=view.stakes.buy_in),
        tr("Practice chips") if view.practice else None,
        seats_line(view),
        tr("Paused") if view.phase == "paused" else None,
    ]
    return lines(f"**{game}** · <#{listing.channel_id}>", "-# " + " · ".join(filter(None, facts)))


def invitation(view: View, role_id: int, channel_id: int) -> str:
    role, channel = f"<@&{role_id}>", f"<#{channel_id}>"
    return tr(
        "{role} {name} has opened a table of {game} in {channel}, with an ante of {ante}.",
        role=role,
        name=name_in(view.names, view.host),
        game=table_title(view),
        channel=channel,
        ante=view.stakes.ante,
    )


def seats_line(view: View) -> str:
    seated = tr("Seated: {taken} of {seats}", taken=len(view.seats), seats=len(view.seats) + view.free_seats)
    return f"{seated} · {line_length(view)}" if view.line else seated
