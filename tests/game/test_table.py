"""A table from lobby to closing: dealing, changing game, audited decks, stops."""

from dataclasses import replace

import pytest

from bot.game.engine import apply, seconds_allowed
from bot.game.errors import Refusal
from bot.game.moves import Move, Outside
from bot.game.proof import MOST_DEALS
from bot.game.setup import Setup, rules_for
from bot.game.shuffle import audited_deck, commitment
from bot.game.state import Audit
from tests.game.felt import IDS, IN, Felt

SECRET = "ab" * 32


def carried(players="ann bob cy"):
    felt = Felt(players).deal(ann="As Ah", bob="Ks Qh")
    felt.only("ann bob")
    return felt


def ending(felt):
    assert (felt.phase, felt.pot, felt.stacks) == ("closed", 0, {})
    return felt.table.closing, {guest.name: felt.wallets[guest.name] - 5000 for guest in felt.table.guests}


def change(felt, name, game):
    felt.move(name, "change", rules=rules_for(Setup(game)))


def test_it_takes_two_to_deal():
    with pytest.raises(Refusal, match="It takes two"):
        Felt("ann").play("ann deal")


def test_anybody_seated_deals_after_a_minute():
    felt = Felt()
    with pytest.raises(Refusal, match="first minute"):
        felt.play("bob deal")
    felt.now = 60
    felt.play("bob deal")
    assert felt.phase == "hand"


def test_anybody_seated_stands_in_for_a_host_who_has_left():
    felt = Felt()
    felt.play("ann leave, bob deal, cy stop")
    assert felt.table.closing == "stopped"


def test_a_newcomer_may_land_anywhere_in_the_lobby():
    table, join = Felt("ann bob").table, Move("join", 3)
    for place in range(3):
        seats = apply(table, join, Outside(0, {3: 50}, tuple, lambda bound, at=place: at % bound)).table.seats
        assert seats[place].player == 3


def test_an_idle_or_empty_lobby_closes():
    idle, empty = Felt("ann"), Felt("ann")
    assert seconds_allowed(idle.table, 0) == 600
    idle.time()
    empty.play("ann leave")
    assert (ending(idle), ending(empty)) == (("idle", {"ann": 0}), ("deserted", {"ann": 0}))
    with pytest.raises(Refusal, match="has closed"):
        idle.join("bob")


def test_the_pause_is_half_as_long_when_no_cards_were_shown():
    felt = carried()
    assert seconds_allowed(felt.table, 0) == 8
    assert seconds_allowed(felt.deal().table, 0) == 45
    felt.only("ann")
    assert seconds_allowed(felt.table, 0) == 4


def test_a_stop_waits_for_an_empty_pot():
    felt = carried()
    felt.play("ann stop")
    felt.deal().only("cy")
    felt.time()
    assert ending(felt) == ("stopped", {"ann": 20, "bob": -40, "cy": 20})


def test_a_stop_is_immediate_at_a_waiting_table():
    felt = carried("ann bob")
    felt.play("bob sit-out")
    felt.time()
    felt.play("ann stop")
    assert ending(felt) == ("stopped", {"ann": 20, "bob": -20})


@pytest.mark.parametrize(("staying", "phase"), [("ann", "closed"), ("", "waiting")])
def test_a_wait_for_a_top_up_lets_a_stop_through_only_with_an_empty_pot(staying, phase):
    felt = Felt().deal()
    felt.only(staying)
    felt.rig(bob=0)
    felt.time()
    felt.play("ann stop")
    assert felt.phase == phase


def test_an_admins_close_waits_for_the_hand_and_shares_the_pot_among_those_seated():
    felt = Felt().deal(ann="As Ah", bob="Ks Qh")
    felt.play("house close, cy leave")
    felt.join("di")
    felt.only("ann bob")
    felt.time()
    assert ending(felt) == ("closed", {"ann": 35, "bob": -25, "cy": -10, "di": 0})


def test_a_pot_that_everybody_left_is_shared_by_them_all():
    felt = Felt().deal(ann="As Ah", bob="Ks Qh")
    felt.play("ann in, bob in, ann leave, bob leave, cy leave")
    felt.time()
    assert ending(felt) == ("deserted", {"ann": 30, "bob": -30, "cy": 0})


def test_a_table_that_everybody_walks_away_from_closes():
    felt = Felt().deal()
    felt.time()
    felt.time()
    assert felt.phase == "waiting"
    felt.time(600)
    assert ending(felt) == ("deserted", {"ann": 0, "bob": 0, "cy": 0})


def test_abandoning_a_hand_that_nobody_is_in_returns_the_antes():
    felt = Felt().deal()
    felt.play("house abandon")
    assert ending(felt) == ("unseen", {"ann": 0, "bob": 0, "cy": 0})
    assert not any(score.played for score in felt.scores)


def test_abandoning_a_hand_does_not_save_its_loser():
    felt = Felt().deal(ann="As Ah", bob="Ks Qh")
    felt.declare(ann=IN, bob=IN)
    felt.play("house abandon")
    assert ending(felt) == ("unseen", {"ann": 30, "bob": -30, "cy": 0})


def test_a_change_of_game_is_at_once_in_the_lobby_and_later_waits_for_an_empty_pot():
    felt = Felt()
    change(felt, "ann", "one-card")
    felt.deal().only()
    change(felt, "ann", "five-card")
    assert felt.deal().table.hand.size == 1
    felt.only("bob")
    assert felt.deal().table.hand.size == 5
    assert felt.stacks == {"bob": 1010, "cy": 980, "ann": 980}


def test_a_change_of_game_is_the_hosts_and_must_seat_everybody():
    felt = Felt("ann bob cy di ed flo gus").deal()
    with pytest.raises(Refusal, match="Only the host"):
        change(felt, "bob", "ghost")
    with pytest.raises(Refusal, match="seats 6 at most"):
        change(felt, "ann", "five-card-draw")
    change(felt, "ann", "three-five-seven")
    felt.join("hal")
    assert felt.waiting == ["hal"]
    change(felt, "ann", "classic")
    assert felt.table.next_rules is None


def test_audited_decks_come_from_the_secret_the_lobby_and_the_cuts_so_far():
    felt = Felt(audit=Audit(SECRET))
    with pytest.raises(Refusal, match="once its lobby is posted"):
        felt.play("ann deal")
    felt.move("house", "posted", amount=77)
    felt.move("house", "posted", amount=78)
    felt.move("ann", "cut", text="  good   luck ")
    felt.deal().move("bob", "cut", text="mine")
    assert felt.table.hand.deck == audited_deck(SECRET, 77, ["good luck"], 1)
    felt.only()
    assert felt.deal().table.hand.deck == audited_deck(SECRET, 77, ["good luck", "mine"], 2)
    assert (felt.view().seal.commitment, felt.view().seal.secret) == (commitment(SECRET), None)
    felt.play("house abandon")
    assert felt.view().seal.secret == SECRET


@pytest.mark.parametrize(("name", "phrase"), [("ann", "again"), ("bob", " "), ("bob", "x" * 101)])
def test_a_cut_is_one_short_phrase_each(name, phrase):
    felt = Felt(audit=Audit(SECRET, 77))
    felt.move("ann", "cut", text="first")
    with pytest.raises(Refusal, match="cut"):
        felt.move(name, "cut", text=phrase)


def test_a_cut_keeps_its_name_when_its_player_leaves_the_lobby():
    felt = Felt(audit=Audit(SECRET, 77))
    felt.move("bob", "cut", text="bye")
    felt.play("bob leave")
    assert felt.view().names[IDS["bob"]] == "bob"


def test_an_audited_table_closes_when_its_proof_is_full():
    felt = Felt(audit=Audit(SECRET, 77)).deal()
    felt.only()
    felt.table = replace(felt.table, hand=replace(felt.table.hand, number=MOST_DEALS))
    felt.time()
    assert ending(felt)[0] == "full-proof"


def test_a_practice_table_leaves_the_bank_alone_and_closes_with_its_last_person():
    felt = Felt("ann", practice=True, wallets={"ann": 0})
    for name in ("bob", "cy"):
        felt.move(name, "join", text=name, character="sound")
    felt.deal().only("ann")
    felt.rig(bob=0)
    assert felt.deal().stacks["bob"] == 990
    felt.play("ann leave, bob in, cy out")
    felt.time()
    assert (felt.phase, felt.scores, felt.wallets["ann"], felt.wallets["bob"]) == ("closed", [], 0, 5000)
