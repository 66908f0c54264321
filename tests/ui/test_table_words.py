"""What is said to people who leave, time out, run short or arrive late."""

import pytest

from bot.game.errors import Refusal
from bot.game.rules import AWAY_SECONDS, Stakes
from bot.game.setup import Setup, rules_for
from bot.game.state import Audit
from bot.ui import panel, public
from bot.ui.rules import risk_line, rules_screen
from bot.ui.screen import Menu
from tests.game.felt import IDS, Felt
from tests.game.test_dealers_choice import choosing


def screen(felt, name=None):
    seen = felt.view(name)
    if name:
        return panel.panel(seen) if seen.seat else panel.farewell(seen)
    return public.summary(seen, None) if seen.phase == "closed" else public.scene(seen, 45, 0)


def reads(felt, name=None):
    shown = screen(felt, name)
    return f"{shown.text}\n{shown.footer}".replace("\ufe0e", "")


def offers(felt, name=None):
    return [button.label for row in screen(felt, name).rows for button in row]


def test_a_leaver_is_told_that_their_in_stands_and_the_table_hears_only_afterwards():
    felt = Felt().deal(ann="9s 4h", bob="As Ah")
    felt.play("ann in")
    before = screen(felt)
    felt.play("ann leave")
    assert screen(felt) == before
    assert "or lose **30**" in reads(felt, "ann")
    with pytest.raises(Refusal, match="Your In stands, and can still win or lose"):
        felt.play("ann out")
    felt.only("bob")
    assert "ann left the table" in reads(felt)
    felt.deal()
    assert "you were **In** and paid **30**.\nYou left the table." in reads(felt, "ann")


def test_somebody_who_comes_back_is_no_longer_said_to_have_left():
    felt = Felt().deal()
    felt.join("di")
    felt.play("di leave")
    assert "di left" in reads(felt)
    felt.join("di")
    assert "left the table" not in reads(felt)


def test_a_stop_is_told_to_the_table_and_to_a_joiner():
    felt = Felt().deal()
    felt.play("ann stop")
    felt.join("di")
    for name in (None, "bob", "di"):
        assert "The table closes when the pot is next empty." in reads(felt, name)
    assert "This pot is the last" in reads(felt, "di")
    felt.only("ann")
    assert "no more deals" in reads(felt, "di")
    felt.time()
    assert "The table was stopped." in reads(felt, "di")


def test_nobody_is_offered_a_share_of_a_pot_that_ends_with_its_hand():
    felt = Felt(game="blind-mans-bluff").deal()
    felt.join("di")
    assert "You're in from the next deal." in reads(felt, "di")
    assert offers(felt, "di") == []
    felt.play("ann stop")
    assert "The table closes after this hand." in reads(felt)
    assert "no more deals" in reads(felt, "di")


def test_no_button_is_offered_for_a_deal_that_will_not_come():
    felt = Felt().deal()
    felt.join("di")
    felt.play("cy sit-out")
    later = {None: "I'm back", "cy": "I'm back", "di": "Deal me in"}
    assert all(label in offers(felt, name) for name, label in later.items())
    felt.play("house close")
    assert "waiting to come in" not in reads(felt)
    assert not any(label in offers(felt, name) for name, label in later.items())


def test_a_stop_does_not_wait_for_a_top_up_with_nobody_else_to_deal_to():
    felt = Felt("ann bob").deal(ann="As Ah")
    felt.rig(bob=20)
    felt.only("ann bob")
    felt.time()
    assert felt.table.short
    felt.play("ann stop")
    assert felt.phase == "closed"


def test_a_timeout_keeps_its_reason_and_its_way_back_in_view():
    felt = Felt().deal()
    assert "I'm back" not in offers(felt)
    felt.play("ann in, bob out")
    felt.time()
    for _ in range(2):
        felt.deal()
        assert "You ran out of time, so you're sitting out" in reads(felt, "cy")
        assert "I'm back" in offers(felt)
        assert "I'm back" in offers(felt, "cy")
        felt.only("ann")
    felt.play("cy back, cy sit-out")
    felt.deal()
    assert "ran out of time" not in reads(felt, "cy")


def test_an_expired_seat_is_told_why_however_much_later():
    felt = Felt().deal()
    felt.play("cy sit-out")
    felt.only("ann")
    felt.time(AWAY_SECONDS)
    assert "cy sat out too long" in reads(felt)
    felt.only("ann")
    assert "You sat out too long, so your seat was freed." in reads(felt, "cy")


def test_the_last_player_left_is_said_to_take_the_pot():
    felt = Felt().deal()
    felt.play("ann leave, bob leave, cy out")
    assert "**cy** takes the pot of **30**" in reads(felt)
    assert "stays" not in reads(felt)
    assert "You took **30**" in reads(felt, "cy")


@pytest.mark.parametrize(
    ("options", "held", "gone", "shown"),
    [({"wild": "2"}, "As 2h", "As", "`A♠`"), ({"cards": 3}, "Kh 3s 3d", "Kh", "`K♥`")],
)
def test_a_missed_pass_gives_up_the_least_useful_card_and_says_which(options, held, gone, shown):
    felt = Felt(nobody_in="pass", **options).deal(ann=held)
    felt.only()
    felt.time()
    felt.move("bob", "pick", min(felt.held("bob")))
    felt.time()
    assert set(held.split()) - felt.held("ann") == {gone}
    assert f"I passed {shown} for you" in reads(felt, "ann")
    assert "I passed" not in reads(felt, "bob")


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("five-card-draw", "to swap and you keep your cards"),
        ("auction", "to bid and you pass"),
        ("buddhas-folly", "on an offer and you pass"),
        ("pass-your-guts", "to pass and the cards you need least go"),
        ("drop", "to press **Ready** and you're Out"),
    ],
)
def test_the_rules_say_what_each_timeout_does(game, line):
    text = rules_screen(rules_for(Setup(game)), Stakes(10, 1000, 45, 8)).text
    assert f"Run out of time {line}" in text
    assert "Run out of time and" not in text


def test_a_card_menu_names_its_suits_in_words():
    felt = Felt(game="five-card-draw", wild="2").deal(ann="As Tc 9h 5d 2s")
    menu = next(row for row in screen(felt, "ann").rows if isinstance(row, Menu))
    assert [choice.label for choice in menu.choices[:2]] == ["Ace of spades", "Ten of clubs"]
    assert [choice.value for choice in menu.choices if choice.description == "Wild"] == ["2s"]


def test_a_cutter_who_leaves_the_lobby_is_named_for_the_cut_only():
    felt = Felt(audit=Audit("5e" * 32, 7))
    felt.move("bob", "cut", text="luck")
    felt.play("bob leave, cy leave")
    assert "bob cut with: luck\n### Seated: 1 of 10\nann (host)\n" in reads(felt)
    assert reads(felt, "cy").startswith("You left the table.\nYour stack is back in your wallet.")
    felt.join("di")
    felt.play("ann deal")
    assert sorted(felt.view().names.values()) == ["ann", "bob", "di"]
    assert "left the table" not in reads(felt)


def test_a_hand_is_not_said_to_cost_more_than_the_buy_in():
    rules = rules_for(Setup(), 250)
    assert "whole stack" in risk_line(rules, Stakes(10, 60, 45, 8))
    assert "**260**" in risk_line(rules, Stakes(10, 1000, 45, 8))


def test_a_stack_of_one_ante_is_short_but_not_out_of_chips():
    felt = Felt().deal()
    felt.only("ann")
    felt.rig(bob=10)
    felt.time()
    assert "You have **10** chips, and a deal takes more than the ante of 10." in reads(felt, "bob")
    assert "Short of chips" in reads(felt)
    with pytest.raises(Refusal, match="too few chips"):
        felt.play("bob back")


def test_somebody_who_is_being_removed_is_promised_no_deal():
    felt = Felt().deal()
    felt.move("cy", "sit-out")
    felt.only()
    felt.deal()
    felt.move("cy", "back")
    assert "You're in from the next deal" in reads(felt, "cy")
    felt.move("ann", "remove", target=IDS["cy"])
    assert "will be cashed out once the pot is empty" in reads(felt, "cy")
    assert "next deal" not in reads(felt, "cy")


def test_the_waiting_list_is_told_why_it_has_ended():
    felt = Felt("ann bob cy di ed", game="five-card-draw", house="ghost", hands=1)
    felt.join("flo")
    assert felt.view("flo").waiter
    assert reads(felt.deal(), "flo").strip() == "This table's last hand has been dealt."


def test_the_next_dealer_is_told_of_a_pot_that_was_left_to_them():
    felt = choosing("ann bob")
    felt.move("bob", "choose")
    felt.only()
    felt.join("cy")
    felt.play("bob leave, house time")
    assert "you pick the game" in reads(felt, "ann")
    assert "You took **20** left in the pot" in reads(felt, "ann")
