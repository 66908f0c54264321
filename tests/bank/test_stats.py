from bot.bank import stats
from bot.store.records import Result


def hands(count, *, luck=500, showdown=0, net=0, pot_antes=4, went_in=0):
    return [Result(0, net, 1, went_in, showdown, 0, 0, 0, pot_antes, luck)] * count


def test_nobody_has_figures_before_they_play():
    counted = stats.count([])
    assert (counted.hands, counted.biggest_win, counted.luck, counted.chart) == (0, 0, None, ())


def test_luck_moves_only_when_a_block_is_complete():
    assert stats.count(hands(19, luck=1_000)).luck is None
    first = stats.count(hands(20, luck=1_000)).luck
    assert first == stats.Luck(20, 100, 22)
    assert stats.count(hands(20, luck=1_000) + hands(19, luck=0)).luck == first
    assert stats.count(hands(20, luck=1_000) + hands(20, luck=0)).luck == stats.Luck(40, 50, 16)


def test_luck_never_singles_out_one_hidden_hand_among_shown_ones():
    assert stats.count(hands(1) + hands(30, showdown=1)).luck is None
    assert stats.count(hands(1) + hands(30, showdown=1) + hands(4)).luck.hands == 35
    assert stats.count(hands(20, showdown=1)).luck.hands == 20


def test_nerve_goes_by_the_size_of_the_pot():
    results = hands(2, pot_antes=5, went_in=1) + hands(3, pot_antes=6) + hands(1, pot_antes=900, went_in=1)
    assert [(n.hands, n.went_in) for n in stats.count(results).nerve] == [(2, 2), (3, 0), (0, 0), (1, 1)]


def test_a_short_chart_has_every_hand():
    assert [(p.hands, p.profit) for p in stats.count(hands(2, net=7)).chart] == [(0, 0), (1, 7), (2, 14)]


def test_a_long_chart_is_bounded_and_keeps_its_peaks_and_its_end():
    chart = stats.count(hands(1_234, net=1) + hands(5_001, net=-1) + hands(999, net=1)).chart
    profits = [point.profit for point in chart]
    assert len(chart) <= stats.CHART_POINTS
    assert (max(profits), min(profits), profits[-1], chart[-1].hands) == (1_234, -3_767, -2_768, 7_234)
