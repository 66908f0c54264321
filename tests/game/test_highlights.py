"""What a table remembers for its summary."""

from bot.game.highlights import MOST_MARKS, trail_of
from tests.game.felt import IDS, NAMES, Felt, cards


def test_the_boldest_bluff_is_the_weakest_hand_that_was_in_and_was_shown():
    felt = Felt(game="weenie")
    for staying, hands in (
        ("ann bob", {"ann": "As Ah", "bob": "9s 4h"}),
        ("ann cy", {"ann": "As Ah", "cy": "7s 4h"}),
        ("ann bob", {"ann": "As Ah", "bob": "8s 4h"}),
        ("", {"ann": "3s 2h"}),
        ("ann", {"ann": "3s 2h"}),
    ):
        felt.deal(**hands).only(staying)
    bluff = felt.view().highlights.bluff
    assert (bluff.player, bluff.hand, bluff.cards, bluff.net) == (IDS["cy"], 2, cards("7s 4h"), -30)
    assert felt.view().highlights.biggest_win == (IDS["ann"], 5, 60)


def test_in_a_low_game_the_bluff_is_the_high_hand():
    felt = Felt(game="low-guts").deal(ann="Ks Kh", bob="As 2h")
    felt.only("ann bob")
    assert felt.view().highlights.bluff.player == IDS["ann"]


def test_every_mark_on_the_chart_is_true_however_long_the_night_and_whoever_came_and_went():
    felt, nets = Felt(), {}
    comings = {7: "di join", 20: "bob leave", 41: "bob join", 51: "di leave"}
    for number in range(1, 3 * MOST_MARKS):
        if number in comings:
            felt.play(comings[number])
        felt.deal().only(felt.dealt_in[number * number % 5 % len(felt.dealt_in)])
        nets[number] = {name: chips + felt.stacks.get(name, 0) - 5000 for name, chips in felt.wallets.items()}
        marks = felt.view().highlights.marks
        assert min(number, MOST_MARKS // 2) <= len(marks) <= MOST_MARKS
        for guest in felt.view().guests:
            assert trail_of(guest, len(marks)) == tuple(nets[mark][NAMES[guest.player]] for mark in marks)
