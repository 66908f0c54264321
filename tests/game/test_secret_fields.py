"""Every field that can travel inside a view is classed here. Class a new one, and withhold it if secret."""

from dataclasses import fields, is_dataclass, replace
from typing import get_args, get_type_hints

import pytest

from bot.game.proof import Cut
from bot.game.rules import Rules, Stakes
from bot.game.state import (
    Audit,
    Bluff,
    Contender,
    Event,
    Guest,
    Hand,
    Highlights,
    Holding,
    InTournament,
    Line,
    Result,
    Seat,
    Waiter,
)
from bot.game.view import Seal, View, view
from tests.game.felt import IDS, Felt

WHOLLY_PUBLIC = {View, Seal, Rules, Stakes}  # made for the viewer, or chosen in the open
PUBLIC = {
    Seat: "player stack character away_since has_share paying_in topping_up points timed_out",
    Guest: "player name net username departure computer trail",
    Event: "what player amount cards",
    Result: "outcome hand lines pot match next_pot ranking wild private community rules last",
    Line: "player choice timed_out hidden killed won paid cover",
    Waiter: "player name username held_since",
    Highlights: "marks stride bluff biggest_win",
    Bluff: "player hand cards beats pot net",
    Cut: "phrase from_deal",
    InTournament: "id round rounds number contenders attended",
    Contender: "player brought last_hand before",
    Hand: "number rules ante holdings wild size step steps awaited all_outs offered queue wagers "
    "events results community last_chance last",
    Holding: "player bet acted swaps timed_out net",
}
# Their player may know these. Where a game opens one to others, secrecy.py says so and checks it.
PERSONAL = {Holding: "cards choice picked bid passing leaving tied_bid auto_passed chose", Line: "cards"}
SECRET = {Hand: "deck drawn mystery", Holding: "luck"}


def listed(*classings):
    return [(kind, name) for each in classings for kind, names in each.items() for name in names.split()]


def kinds_in(annotation):
    """Every dataclass that a value of this type can hold."""
    if is_dataclass(annotation):
        return {annotation}.union(*map(kinds_in, get_type_hints(annotation).values()))
    return set().union(*map(kinds_in, get_args(annotation)))


def planted(value, kind, name, spared):
    """With that field changed in every `kind` inside it, but for those of a spared player."""
    if isinstance(value, tuple):
        return tuple(planted(item, kind, name, spared) for item in value)
    if not is_dataclass(value):
        return value
    inside = {field.name: planted(getattr(value, field.name), kind, name, spared) for field in fields(value)}
    if type(value) is kind and inside.get("player") not in spared:
        inside[name] = ("planted",)
    return replace(value, **inside)


@pytest.fixture
def table():
    """In mid-hand, after a showdown that only Ann and Bob saw, and with something of every kind on it."""
    felt = Felt("ann bob cy di", game="three-five-seven", audit=Audit("00" * 32))
    felt.move("house", "posted", amount=1)
    felt.move("ann", "cut", text="Ann's cut")
    felt.deal().only("ann bob")
    felt.time()
    felt.join("ed")
    felt.move("ed", "leave")
    felt.declare(ann="in", cy="out")
    return felt.table


def test_every_field_is_classed_once():
    found = [(kind, field.name) for kind in kinds_in(View) - WHOLLY_PUBLIC for field in fields(kind)]
    classed = listed(PUBLIC, PERSONAL, SECRET)
    assert set(found) == set(classed)
    assert len(found) == len(classed)


@pytest.mark.parametrize(("kind", "name"), listed(PERSONAL, SECRET))
def test_a_secret_makes_no_difference_to_the_view_of_anybody_else(table, kind, name):
    for viewer in None, IDS["cy"], IDS["di"], IDS["ed"]:
        spared = {viewer} if viewer and (kind, name) in listed(PERSONAL) else set()
        changed = planted(table, kind, name, spared)
        assert changed != table
        assert view(changed, viewer) == view(table, viewer)


@pytest.mark.parametrize(
    ("kind", "name"), listed({Seat: "points", Guest: "net", Event: "amount", Result: "pot", Line: "won"})
)
def test_a_field_that_is_not_withheld_would_be_noticed(table, kind, name):
    assert view(planted(table, kind, name, set())) != view(table)
