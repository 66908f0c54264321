"""The rulebook's "Tournaments", as far as it is about play at a table."""

from dataclasses import replace

import pytest

from bot.game.engine import seconds_allowed
from bot.game.errors import Refusal
from bot.game.games import GAMES
from bot.game.setup import Setup, rules_for
from bot.game.state import Event
from tests.game.felt import IDS, IN, OUT
from tests.game.tournament.hall import TournamentFelt


def test_a_table_deals_once_all_have_taken_their_seats():
    felt = TournamentFelt()
    assert felt.view("ann").verbs == ("leave", "take-seat")
    felt.play("ann take-seat, ann take-seat, bob take-seat")
    assert [seat.away for seat in felt.view().seats] == [False, False, True]
    assert (felt.table.beat, seconds_allowed(felt.table, 30)) == (1, 60)
    felt.play("cy take-seat")
    seen = felt.view()
    assert (seen.tournament.round, seen.hand.number, seen.stakes.hands, seen.stakes.ante) == (1, 1, 8, 10)
    assert felt.awaited == ["ann", "bob", "cy"]


def test_an_absent_player_antes_and_is_out_without_being_waited_for_until_they_are_back():
    felt = TournamentFelt().begin(absent="bob")
    assert (felt.stacks["bob"], felt.awaited) == (990, ["ann", "cy"])
    felt.declare(ann=IN)
    felt.time(45)
    assert (felt.line("bob").choice, felt.line("cy").choice) == (OUT, OUT)
    felt.time(3600)
    assert (felt.pot, felt.awaited) == (30, ["ann"])
    felt.play("bob back, cy take-seat, ann in")
    felt.time()
    assert set(felt.awaited) == {"ann", "bob", "cy"}


def test_an_absent_player_folds_where_there_is_betting():
    felt = TournamentFelt(game="blind-mans-bluff").begin(absent="cy")
    felt.play("ann check, bob check")
    assert (felt.line("cy").choice, felt.table.rules.limit) == (OUT, 0)


@pytest.mark.parametrize("game", GAMES)
def test_a_table_of_absentees_waits_for_nobody(game):
    felt = TournamentFelt(game=game, hands=3).begin(absent="ann bob cy")
    for _ in range(3):
        assert felt.phase == "result"
        felt.time()
    assert (felt.phase, felt.table.closing, sum(felt.final.values())) == ("closed", "finished", 3000)


def test_the_broke_are_knocked_out_and_their_chips_go_in_after_the_antes():
    felt = TournamentFelt(stacks={"bob": 10}).begin()
    assert (felt.pot, felt.stacks) == (30, {"ann": 990, "cy": 990})
    assert felt.view().news == (Event("knocked-out", IDS["bob"]),)
    with pytest.raises(Refusal, match="You're out of this tournament"):
        felt.move("bob", "back")


def test_a_knock_out_is_dated_by_the_hand_that_broke_them():
    felt = TournamentFelt(stacks={"bob": 40}).begin()
    felt.only("cy")
    felt.deal(ann="As Ah", bob="2c 3d").only("ann bob")
    assert felt.stacks["bob"] == 0
    felt.time()
    bob = felt.reported("bob")
    assert (bob.out, bob.last_hand, bob.before, set(felt.dealt_in)) == ("knocked-out", 2, 30, {"ann", "cy"})


def test_one_with_no_chips_when_the_round_ends_is_out_in_its_last_hand():
    felt = TournamentFelt(stacks={"bob": 40}, hands=2).begin()
    felt.only("cy")
    felt.deal(ann="As Ah", bob="2c 3d").only("ann bob")
    assert felt.table.hand.for_the_pot
    felt.time()
    assert (felt.reported("bob").out, felt.reported("bob").last_hand) == ("knocked-out", 2)
    assert felt.final == {"ann": 1030, "cy": 1010}


def test_the_largest_stack_is_never_knocked_out_and_alone_it_takes_the_pot():
    felt = TournamentFelt(stacks={"ann": 3, "bob": 9, "cy": 9}).begin()
    assert (felt.phase, felt.final) == ("closed", {"bob": 21})


def test_the_largest_stack_keeps_a_chip_to_play_a_winner_who_owes_no_ante():
    felt = TournamentFelt("ann bob", game="everybody-ante").begin()
    felt.only("ann")
    felt.rig(pot=50, ann=5, bob=8)
    felt.time()
    assert felt.stacks == {"ann": 5, "bob": 1}


def test_withdrawing_waits_for_the_hand_and_takes_the_stack_out_of_play():
    felt = TournamentFelt().begin()
    felt.play("ann in, ann leave")
    assert felt.reported("ann").out is None
    felt.declare(bob=OUT, cy=OUT)
    assert (felt.reported("ann").out, felt.reported("ann").stack) == ("withdrew", 1020)
    assert felt.final == {"bob": 990, "cy": 990}
    assert (set(felt.wallets.values()), felt.scores) == ({5000}, [])


def test_a_table_that_is_down_to_one_gives_them_the_pot_and_is_done():
    felt = TournamentFelt("ann bob").begin()
    felt.play("ann leave, bob out")
    felt.time()
    assert (felt.phase, felt.final) == ("closed", {"bob": 1010})
    felt = TournamentFelt("ann bob")
    felt.play("ann leave")
    assert (felt.phase, felt.final) == ("closed", {"bob": 1000})


def test_a_table_that_cannot_be_shown_settles_as_usual():
    felt = TournamentFelt().begin()
    felt.declare(ann=IN)
    felt.move("house", "abandon")
    assert felt.final == {"ann": 1020, "bob": 990, "cy": 990}


def test_a_dealer_who_is_there_chooses_the_game_and_the_limit_stays():
    assert TournamentFelt(dealers_choice=True).begin(absent="cy").phase == "hand"
    felt = TournamentFelt(dealers_choice=True).begin()
    assert "choose" in felt.view("cy").verbs
    felt.move("cy", "choose", rules=rules_for(Setup("ghost", limit=7)))
    assert felt.table.hand.rules == replace(rules_for(Setup("ghost")), limit=250)


def test_when_the_chooser_withdraws_the_next_dealer_chooses():
    felt = TournamentFelt(dealers_choice=True).begin()
    felt.play("cy leave")
    assert (felt.phase, felt.table.chooser) == ("choosing", IDS["bob"])


@pytest.mark.parametrize(
    ("who", "verbs", "why"),
    [
        ("di", "join", "entries have closed"),
        ("di", "in take-seat", "weren't drawn at this table"),
        ("ann", "sit-out", "Nobody sits out"),
        ("ann", "top-up", "no top-ups"),
        ("ann", "deal", "once everybody has taken their seat"),
        ("ann house", "stop close", "plays to the end of its round"),
        ("ann house", "change pause unpause hand-over remove", "has no host"),
        ("ann", "call-off", "Only the dealer"),
    ],
)
def test_what_is_refused_at_its_tables(who, verbs, why):
    for felt in TournamentFelt(), TournamentFelt().begin():
        for name in who.split():
            assert (felt.view(name).controls, felt.view(name).hosting) == ((), False)
            for verb in verbs.split():
                with pytest.raises(Refusal, match=why):
                    felt.move(name, verb)
