"""Every screen of a full table, with the worst names and amounts, fits Discord's limits in every language."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from itertools import cycle
from random import Random

import pytest

from bot.dealer.archive import Replay
from bot.game.chips import MOST_CHIPS
from bot.game.engine import apply
from bot.game.errors import Refusal
from bot.game.games import GAMES
from bot.game.moves import Move, Outside
from bot.game.proof import LONGEST_PHRASE
from bot.game.rules import Stakes
from bot.game.setup import Setup, rules_for, stakes_for
from bot.game.shuffle import shuffled
from bot.game.state import Audit, Event, Table
from bot.game.view import hand_view, view
from bot.ui import dm_play, history, letters, panel, public, table_message
from bot.ui.dealers_choice import choice_menus
from bot.ui.extraction import FOLDER
from bot.ui.language import DEFAULT, languages, speaking, translate
from bot.ui.rules import HELP, rules_screen
from bot.ui.screen import Menu
from tests.game.chance import SEAT_VERBS, move_for, playable_setup, random_move

BIG_ID = 2**63 - 100
PEOPLE = range(BIG_ID, BIG_ID + 11)
# Escaping doubles all but the first letter, and that one has the name wrapped in direction marks.
NAMES = {player: chr(0x5D0 + at) + "_" * 31 for at, player in enumerate(PEOPLE)}
# These begin alike, so a number is added to each: the longest that a name can get.
USERNAMES = {player: f"{at:_>32x}" for at, player in enumerate(PEOPLE)}
PLACE = letters.Place("_" * 100, "_" * 100)
LINK = f"https://discord.com/channels/{BIG_ID}/{BIG_ID}/{BIG_ID}"
NOTICE = "⚠️ " + "x" * 150
_TWISTS = {
    "game": "auction",
    "cards": 2,
    "community": 1,
    "ranking": "trips-flush-high",
    "nobody_in": "weenie",
}
WORDIEST = (
    Setup(**_TWISTS, legs=5, wild="7", qualifier="king", last_chance=True, reante="except-winner"),
    Setup(**_TWISTS, legs=5, wins="low", house="ghost", declare="drop", reante="except-winner"),
    Setup(**_TWISTS, cap="both", limit=20, wild="7", house="ghost", last_chance=True),
)


_WORDIEST_LANGUAGE = max(FOLDER.glob("*.po"), key=lambda path: len(path.read_text("utf-8"))).stem
# For a test that takes a while. The rest are tried with the slow tests.
TWO_LANGUAGES_FIRST = [
    pytest.param(code, marks=() if code in (DEFAULT, _WORDIEST_LANGUAGE) else pytest.mark.slow)
    for code in languages()
]


@pytest.fixture(params=TWO_LANGUAGES_FIRST)
def language(request):
    with speaking(request.param):
        yield


@pytest.fixture(params=languages())
def every_language(request):
    with speaking(request.param):
        yield


def length(text):
    return len(translate(text or ""))


def check(screen, most=4000):
    assert 0 < length(screen.text) + length(screen.footer) <= most, screen.text + screen.footer
    rows = [row for row in screen.rows if row]
    controls = [control for row in rows for control in ([row] if isinstance(row, Menu) else row)]
    extras = (screen.text, screen.picture, screen.footer, screen.document, screen.tone)
    assert len(rows) + len(controls) + sum(map(bool, extras)) <= 40
    assert all(isinstance(row, Menu) or len(row) <= 5 for row in rows)
    assert len({control.custom_id for control in controls}) == len(controls)
    for control in controls:
        assert len(control.custom_id) <= 100
        if isinstance(control, Menu):
            assert length(control.prompt) <= 150
            assert 0 <= control.fewest <= control.most <= len(control.choices) <= 25
            assert len({choice.value for choice in control.choices}) == len(control.choices)
            assert all(0 < length(word) <= 100 for c in control.choices for word in (c.label, c.value))
            assert all(length(choice.description) <= 100 for choice in control.choices)
        else:
            assert 0 < length(control.label) <= 80
    if screen.picture:
        assert 0 < length(screen.picture.alt) <= 1024


def check_form(form):
    assert max(length(form.title), length(form.label)) <= 45
    assert max(len(form.custom_id), length(form.placeholder)) <= 100


def check_letter(seen):
    screen = letters.letter(seen, PLACE, LINK, four_colour=False)
    check(dm_play.without_buttons(screen), 2000)
    check(sent := dm_play.with_buttons(screen, seen, BIG_ID), 2000)
    question = dm_play.Question(BIG_ID, BIG_ID, seen.step, seen.hand.number, 0)
    check(dm_play.rewritten(sent.text, question, seen, NOTICE), 2000)
    story = seen.phase == "result" and letters.private_showdown(seen)
    whole = story.details() if story else letters.card_lines(seen, seen.hand, seen.holding)
    assert whole[-1] in screen.text, "the DM was clipped"


def check_channel(seen):
    most = public.MOST_CHARACTERS if seen.phase in ("hand", "result", "waiting") else 4000
    if seen.phase == "hand" and len(public.new_cuts(seen, seen.hand)) > public.MOST_CUTS_WITH_RULES:
        most = 4000  # seats and cuts never give way, so what counts is the whole message, below
    check(public.summary(seen, None) if seen.phase == "closed" else public.scene(seen, 300, 2e9), most)
    assert len(public.line(seen) or "") <= 4000
    if seen.phase != "closed":  # a message whose cuts would not fit is not reused
        later = seen.hand.number + 1 if seen.hand else 1
        fullest = replace(seen, pausing=True)
        check(table_message.draw(fullest, 300, 2e9, reused_since=later, cards_out_of_view=True))


def check_player(seen):
    if seen.seat is None:
        return check(panel.farewell(seen, NOTICE))
    screen = panel.panel(seen, NOTICE)
    check(screen)
    check(panel.shrunk(seen, screen))
    if "pick" in seen.verbs:
        check(panel.panel(seen, taking=True))
    if "bid" in seen.verbs:
        check_form(panel.bid_form(seen, seen.step))
    if "cut" in seen.verbs:
        check_form(panel.cut_form(seen))
    if letters.subject(seen):
        check_letter(seen)
    return None


def changes(rng, game, moves):
    """A table that fills up and is played at random, with people coming and going, and then closes."""
    ante = rng.choice((10, MOST_CHIPS // 1000))
    setup = replace(playable_setup(rng, game), ante=ante, buy_in=ante * rng.choice((6, 30, 100)))
    setup = replace(setup, limit=2 * ante if setup.cap == "both" else None)
    stakes = stakes_for(setup, ante=ante, buy_in=ante * 100, timer=300, pause=8)
    stakes = replace(stakes, hands=rng.choice((0, 1, 3, 1000)), minutes=rng.choice((0, 720)))
    audit = Audit("5e" * 32, BIG_ID) if rng.random() < 0.5 else None
    table = Table(
        BIG_ID, PEOPLE[0], rules_for(setup), stakes, 0, audit=audit, dealers_choice=rng.random() < 0.3
    )
    wallets = {player: ante * rng.choice((5, 8, 13, 200)) + rng.randrange(ante) for player in PEOPLE}
    outside = Outside(0, wallets, lambda: shuffled(rng.randrange), rng.randrange)
    liked = rng.choice(("in", "in", "out", "raise"))

    def script():
        for player in PEOPLE:
            yield Move("join", player, text=NAMES[player], username=USERNAMES[player])
            if rng.random() < 0.8:
                yield Move("cut", player, text="_" * LONGEST_PHRASE)
        yield Move("deal", PEOPLE[0])
        for _ in range(moves):
            awaited = table.hand.awaited if table.phase == "hand" else ()
            player, roll = rng.choice(PEOPLE), rng.random()
            if roll < 0.1:
                seat_move = random_move(rng, view(table, player), SEAT_VERBS)
                yield seat_move or Move("join", player, text=NAMES[player], username=USERNAMES[player])
            elif roll < 0.12 or not awaited or (table.hand.step == "count" and roll < 0.6):
                yield Move("time")
            else:
                seen = view(table, rng.choice(awaited))
                fancied = liked in seen.verbs and rng.random() < 0.9
                yield move_for(rng, seen, liked) if fancied else random_move(rng, seen)
        yield Move("abandon")

    for move in script():
        with suppress(Refusal):
            before, change = table, apply(table, move, outside)
            table = change.table
            yield before, move, change


def check_change(rng, before, move, change):
    table = change.table
    check_channel(view(table))
    for player in PEOPLE if table.scene != before.scene else {move.player or None, rng.choice(PEOPLE)}:
        check_player(view(table, player))
    for player in rng.sample(PEOPLE, 3) if change.finished else ():
        replay = Replay(
            hand_view(change.finished, player), player, view(table).names, BIG_ID, 2 * 10**9, 10**6, True
        )
        check(history.replay_screen(replay, BIG_ID))


def check_table(rng, game, moves, spoken=None):
    """The languages take turns in each phase, so that one more of them costs no more time."""
    turns = defaultdict(lambda: cycle(spoken or languages()))
    for before, move, change in changes(rng, game, moves):
        table = change.table
        with speaking(next(turns[table.phase])):
            check_change(rng, before, move, change)
    assert table.hands_dealt
    for language in languages():
        with speaking(language):
            check_channel(view(table))  # a table closes only once
            check(rules_screen(table.rules, table.stakes))


@pytest.mark.parametrize("game", GAMES)
def test_every_screen_fits(game):
    check_table(Random(game), game, 70)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_every_screen_fits_at_many_more_tables(game):
    for seed in range(8):
        check_table(Random(f"{game} {seed}"), game, 200)


@pytest.mark.slow
@pytest.mark.parametrize("code", languages())
def test_every_screen_of_every_game_fits_in_each_language(code):
    for game in GAMES:
        check_table(Random(game), game, 70, [code])


def test_the_help_and_the_list_of_games_fit(every_language):
    check(HELP)
    _, _, change = next(changes(Random(0), "classic", 0))
    check(panel.game_menus(view(change.table, PEOPLE[0]), [f"{at:_>32}" for at in range(25)]))


def test_a_dealers_list_of_games_fits(every_language):
    saved = [f"{at:_>32}" for at in range(25)]
    _, _, change = next(changes(Random(0), "classic", 0))
    seen = replace(view(change.table, PEOPLE[0]), phase="choosing", chooser=PEOPLE[0])
    check(choice_menus(seen, saved, [*saved, *GAMES]))


def test_the_forms_fit_with_the_largest_amounts(every_language):
    stakes = Stakes(MOST_CHIPS // 10, MOST_CHIPS, 45, 8)
    table = Table(BIG_ID, PEOPLE[0], rules_for(Setup("auction")), stakes, 0)
    outside = Outside(0, {PEOPLE[0]: MOST_CHIPS}, tuple, lambda places: 0)
    table = apply(table, Move("join", PEOPLE[0], text="Ann"), outside).table
    check_form(panel.bid_form(view(table, PEOPLE[0]), 1))
    check_form(panel.cut_form(view(table, PEOPLE[0])))


@pytest.mark.parametrize("cutters", [public.MOST_CUTS_WITH_RULES, len(PEOPLE)])
def test_a_full_table_fits_when_its_players_have_cut(language, cutters):
    for setup in (*map(Setup, GAMES), *WORDIEST):
        table = Table(BIG_ID, PEOPLE[0], rules_for(setup), Stakes(10, 1000, 45, 8), 0)
        table = replace(table, audit=Audit("5e" * 32, BIG_ID))
        outside = Outside(0, dict.fromkeys(PEOPLE, 1000), tuple, lambda places: 0)
        for player in PEOPLE[: table.rules.most_seats]:
            table = apply(
                table, Move("join", player, text=NAMES[player], username=USERNAMES[player]), outside
            ).table
            if player in PEOPLE[:cutters]:
                table = apply(table, Move("cut", player, text="_" * LONGEST_PHRASE), outside).table
        check_channel(view(table))
        outside = replace(outside, deck=lambda: shuffled(Random(0).randrange))
        table = apply(table, Move("deal", PEOPLE[0]), outside).table
        seen = view(replace(table, closing="stopped", news=tuple(Event("expired", p) for p in PEOPLE)))
        for late in (1, 3, len(PEOPLE)):  # a few are named, and more are counted
            check_channel(replace(seen, hand=replace(seen.hand, awaited=seen.hand.awaited[:late])))
