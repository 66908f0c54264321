"""Nothing that anybody receives holds a secret. What may be known comes from the rulebook, not the views."""

import logging
import re
from dataclasses import replace
from random import Random

import pytest

from bot.dealer import room
from bot.delivery.notes import read_notes
from bot.game import view as views
from bot.game.games import GAMES
from bot.game.moves import Move
from bot.game.setup import Setup, rules_for
from bot.game.shuffle import shuffled
from bot.ui import results
from tests.flows.den import labels, parts
from tests.flows.every_game import every_game
from tests.flows.games.reading import cards_in, declare
from tests.flows.games.test_pace import TEN
from tests.game.secrecy import Witness

PLAYERS, SPECTATOR = ("ann", "bob", "cy"), "sam"
MOVES = re.compile(r"In|Out|Ready|Drop|Keep|Take|Pass|Bid \d+|Check|Bet|Call|Raise|Fold")
TABLES = [
    *({"game": game} for game in GAMES),
    {"game": "bloody-sevens", "house": "ghost", "nobody_in": "weenie"},
    {"game": "three-five-seven", "declare": "drop"},
    {"game": "blind-mans-bluff", "cards": 5, "wins": "high-low"},
    {"game": "auction", "house": "ghost", "more": "community=2, legs=2"},
    {"game": "low-card-wild", "more": "qualifier=pair, draw=1, last_chance"},
]


class Censor:
    """Judges each request as it is made, by what its reader may know at that moment."""

    def __init__(self, wire, monkeypatch):
        self.witness, self.hand = Witness(), 0
        self.leaks, self.readers = [], set()
        self._apply = room.apply
        monkeypatch.setattr(room, "apply", self._watch)
        wire.watch = self._judge

    def _watch(self, table, move, outside):
        change = self._apply(table, move, outside)
        self.witness.watch(table, move, change.table)
        self.hand = change.table.hands_dealt
        return change

    def _judge(self, request):
        # What was seen in one hand excuses nothing in the next.
        hand = max(map(int, re.findall(r"Hand (\d+)", request.text)), default=self.hand)
        seen, known = cards_in(request.text), self.witness.known
        if seen:
            self.readers.add(request.reader)
        if leaked := seen - known[hand, None] - known[hand, request.reader]:
            self.leaks.append((leaked, request))


@pytest.fixture
def censor(wire, monkeypatch):
    return Censor(wire, monkeypatch)


async def press_anything(den, rng, name, nerve):
    panel = den.private(name)[-1]
    moves = [label for label in labels(panel) if MOVES.fullmatch(label)]
    menus = [part for part in parts(panel) if "options" in part]
    if menus and (not moves or rng.random() < 0.8):
        values = [option["value"] for option in menus[0]["options"]]
        picked = rng.sample(values, rng.randint(menus[0]["min_values"], menus[0]["max_values"]))
        await den.pick(name, " ".join(picked))
    elif "In" in moves:
        await den.press(name, "In" if rng.random() < nerve else "Out")
    elif moves == ["Drop"] and rng.random() < 0.8:
        await den.wait_out()
    else:
        await den.press(name, rng.choice(moves + ["Pass"] * 2 * ("Pass" in moves)))


async def scene_shown(den):
    """A scene that is edited over the last may have to wait for room in the channel."""
    while read_notes(den.live.messages).scene != den.live.scene:
        await den.wait(0.5)


async def play_at_random(den, rng, hands, players=PLAYERS, reposts=0.15, **options):
    """The first round is timid, so that the games that turn on an all-out get one."""
    await den.start(" ".join(players), **options)
    den._deck = shuffled(rng.randrange)
    await den.click("ann", "Deal")
    timid = den.view().rules.nobody_in != "redeal"
    while (view := den.view()).in_play or view.hand.number < hands:
        if view.phase == "hand":
            await scene_shown(den)
        awaited = [name for name in players if den.member(name).id in den.view(name).hand.awaited]
        if view.phase == "hand" and awaited:
            await press_anything(den, rng, rng.choice(awaited), 0 if timid and not view.result else 0.65)
            if rng.random() < reposts:
                await den.slash(rng.choice([*players, SPECTATOR]), "guts table")
            if rng.random() < 0.3:
                await den.wait(1.4)
        else:
            den._deck = shuffled(rng.randrange)
            await den.wait_out()
    await den.slash(SPECTATOR, "guts table")
    for name in (*players, SPECTATOR):
        await den.slash(name, "guts history")
        if "Older" in den.offers(name):
            await den.press(name, "Older")


async def check_table(den, censor, caplog, seed, hands, options):
    caplog.set_level(logging.DEBUG, "bot")
    caplog.set_level(logging.DEBUG, "cogs")
    await play_at_random(den, Random(f"{seed} {options}"), hands, **options)
    assert censor.leaks == []
    assert censor.readers >= {den.member(name).id for name in PLAYERS}
    assert cards_in(caplog.text) == set()


@pytest.mark.parametrize("options", TABLES, ids=lambda options: "+".join(map(str, options.values())))
async def test_nobody_receives_a_card_that_they_may_not_see(den, censor, caplog, options):
    await check_table(den, censor, caplog, 0, 2, options)


@pytest.mark.parametrize("overrides", [{"limits": {"panels_per_minute": 0}}], ids=["in place"])
@every_game(quick="classic drop last-chance community five-card-draw three-five-seven blind-mans-bluff")
async def test_nor_at_a_full_table_that_stays_in_place_within_the_channels_limit(den, wire, censor, game):
    players = TEN[: rules_for(Setup(game)).most_seats]
    await play_at_random(den, Random(game), 2, players, reposts=0, game=game)
    assert censor.leaks == []
    assert censor.readers >= {den.member(name).id for name in players}
    assert not any(r.method == "POST" and r.path.startswith("/webhooks") for r in wire.requests)
    made = wire.in_channel()
    assert [request.method for request in made].count("POST") == 1
    assert max(sum(start.at <= other.at < start.at + 5 for other in made) for start in made) <= 5


@pytest.mark.slow
@pytest.mark.parametrize("options", TABLES, ids=lambda options: "+".join(map(str, options.values())))
async def test_nor_in_a_longer_night(den, censor, caplog, options):
    await check_table(den, censor, caplog, 1, 8, {**options, "ante": 1, "buy_in": 5000})


def show_private_showdowns(monkeypatch):
    monkeypatch.setattr(views, "_result_view", lambda result, viewer: result)


def show_the_blind_their_own(monkeypatch):
    honest = views._holding_view

    def careless(hand, holding, viewer, playing):
        return holding if holding.player == viewer else honest(hand, holding, viewer, playing)

    monkeypatch.setattr(views, "_holding_view", careless)


def draw_a_card_too_many(monkeypatch):
    """In the picture alone, with the text and the alt text as they should be."""
    honest = results.draw_showdown
    monkeypatch.setattr(
        results, "draw_showdown", lambda hands, *more: honest([replace(hands[0], cards=("4d",))], *more)
    )


@pytest.mark.parametrize(
    ("plant", "game", "script"),
    [
        (show_private_showdowns, "three-five-seven", "ann In, bob In, cy Out"),
        (show_the_blind_their_own, "blind-mans-bluff", "ann Check"),
        (draw_a_card_too_many, "one-card", "ann In, bob In, cy Out"),
    ],
)
async def test_a_planted_leak_is_caught(den, censor, monkeypatch, plant, game, script):
    plant(monkeypatch)
    await den.start(game=game)
    await den.deal(**{} if game == "three-five-seven" else {"cy": "4d"})
    await den.play(script)
    assert censor.leaks


async def all_that_others_get(den, wire, game, hand, secret):
    """Everything sent to anybody but Ann, at a new table, while her cards and her choice are secret."""
    den.channel = den.guild.create_text_channel("cards")
    await den.env.settle()
    await den.start(game=game)
    await den.wait(5)
    wire.requests.clear()
    await den.deal(**hand)
    if game == "pass-your-guts":
        await declare(den, "")
        await den.wait_out()
    if game == "drop":
        await den.play("ann Ready, bob Ready, cy Ready")
    if secret:
        await (den.pick if cards_in(secret) else den.press)("ann", secret)
    await den.wait(2.5)
    for name in ("bob", SPECTATOR):
        await den.slash(name, "guts table")
        await den.slash(name, "guts history")
    assert den.view().phase == "hand"
    others = (request for request in wire.requests if request.reader != den.member("ann").id)
    got = sorted(re.sub(r"\d{9,}", "#", f"{r.method} {r.text}") for r in others if "/users/" not in r.path)
    await den.live.move(Move("abandon"))
    await den.env.settle()
    return got


TWO, FIVE = {"bob": "Ks Qh", "cy": "8d 3c"}, {"bob": "Ks Kh Kd 8c 4d", "cy": "Qs Jh 8d 6c 3h"}


@pytest.mark.parametrize(
    ("game", "others", "one", "another"),
    [
        ("classic", TWO, ("As Ah", "In"), ("9s 4h", "Out")),
        ("drop", TWO, ("As Ah", None), ("9s 4h", "Drop")),
        ("auction", TWO, ("As Ah", "Pass"), ("9s 4h", "Bid 50")),
        ("pass-your-guts", TWO, ("As Ah", "Ah"), ("9s 4h", "9s")),
        ("five-card-draw", FIVE, ("As Ah Ad Ac 2s", "Keep"), ("9s 7h 5c 3d 2h", "5c 3d 2h")),
    ],
)
async def test_others_receive_the_same_whatever_a_player_holds_and_chooses(
    den, wire, game, others, one, another
):
    first, second = [
        await all_that_others_get(den, wire, game, {"ann": hand, **others}, secret)
        for hand, secret in (one, another)
    ]
    assert len(first) > 8
    assert first == second


async def test_a_planted_declaration_is_caught(den, wire, monkeypatch):
    honest = views._holding_view
    monkeypatch.setattr(
        views, "_holding_view", lambda hand, held, *who: replace(honest(hand, held, *who), choice=held.choice)
    )
    first, second = [await all_that_others_get(den, wire, "classic", TWO, secret) for secret in ("In", "Out")]
    assert first != second
