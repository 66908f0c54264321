from tests.flows.games.reading import books, cards, cards_in, counted, declare, dm, line_with, own_cards

HANDS = {"ann": "3s 9h 9d", "bob": "As Ah Kd", "cy": "Qc Jd 2h"}
# Ann, Bob and Cy get 4c Tc, 5s 8d and 6h Td; then 7c 9s, 2d 4h and Js Qh.
LATER = "4c 5s 6h Tc 8d Td 7c 2d Js 9s 4h Qh"


async def test_three_rounds_with_changing_wilds_and_losers_paying_the_winner(den):
    await den.start(game="three-five-seven")
    await den.deal(LATER, **HANDS)
    for wild, held, made, after in [
        ("Threes", "3s 9h 9d", "three nines", (1020, 960, 990, 30)),
        ("Fives", "3s 9h 9d 4c Tc", "three aces", (990, 990, 990, 30)),
        ("Sevens", "3s 9h 9d 4c Tc 7c 9s", "four nines", (1020, 960, 990, 30)),
    ]:
        assert wild in den.latest
        assert wild in dm(den, "ann")
        assert own_cards(den.panel("ann")) == own_cards(dm(den, "ann")) == cards(held)
        showdown = cards(held) | own_cards(den.panel("bob"))
        await declare(den, "ann bob")

        assert books(den) == after
        for name in ("ann", "bob"):
            for text in (den.panel(name), dm(den, name)):
                assert cards_in(text) == showdown
                assert made in text
        assert cards_in(den.latest + den.panel("cy") + dm(den, "cy")) & showdown == set()
        assert made not in den.latest + den.panel("cy")
        assert "30" in line_with(den.latest, "**Bob**")
        await den.wait_out()
    assert books(den) == (1010, 950, 980, 60)


async def test_points_show_carry_over_and_the_third_takes_the_pot(den):
    await den.start("ann bob", game="3-5-7")
    await den.deal()
    for staying in ("ann", "bob", "ann"):
        await declare(den, staying)
        assert cards_in(den.latest) == set()
        await den.wait_out()
    assert [line_with(den.latest, name).count("★") for name in ("Ann", "Bob")] == [2, 1]
    await declare(den, "ann")
    assert books(den) == (1020, 980, 0)
    await den.deal()
    assert "★" not in line_with(den.latest, "Ann")
    assert list(den.stacks) == ["bob", "ann"]


async def test_tied_winners_share_what_the_limit_lets_the_loser_pay(den):
    await den.start(game="three-five-seven", limit=25)
    await den.deal(ann="As Kh 6d", bob="Ad Kc 6s", cy="9s 4h 2d")
    await declare(den, "ann bob cy")
    assert books(den) == (1003, 1002, 965, 30)


async def test_declaring_in_turn(den):
    await den.start(game="three-five-seven", declare="turn")
    await den.deal(LATER, **HANDS)
    assert "In" not in den.offers("bob")
    await declare(den, "bob cy")
    assert books(den) == (990, 1020, 960, 30)


async def test_declaring_on_the_count(den):
    await den.start(game="three-five-seven", declare="drop")
    await den.deal(LATER, **HANDS)
    await den.play("ann Ready, bob Ready, cy Ready, bob Drop")
    await counted(den)
    assert books(den) == (1020, 990, 960, 30)


async def test_restarts_in_a_round_and_between_rounds_and_a_timeout(den):
    await den.start(game="three-five-seven")
    await den.deal(LATER, **HANDS)
    await den.press("ann", "In")
    await den.restart()
    await den.press("bob", "In")
    await den.wait_out()
    assert books(den) == (1020, 960, 990, 30)
    assert cards_in(dm(den, "bob")) == cards("3s 9h 9d As Ah Kd")

    await den.restart()
    await den.wait_out()
    assert own_cards(dm(den, "bob")) == cards("As Ah Kd 5s 8d")
    for name in ("ann", "bob"):
        await den.click(name, "In")
    assert books(den) == (990, 990, 990, 30), "Cy is not waited for again"
