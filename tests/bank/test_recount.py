"""Seeded random play, with every figure recounted from a log that the test keeps for itself."""

import random
from collections import Counter, defaultdict
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.bank.boards import MEASURES, PERIODS
from bot.game.chips import Score
from bot.game.errors import Refusal
from tests.bank.club import GUILD, OTHER_GUILD, Club, pay, win

PLAYERS = range(1, 15)
ZONE = "America/New_York"


class Model:
    def __init__(self, club, seed):
        self.club = club
        self.rng = random.Random(seed)
        self.season = 1
        self.held = dict.fromkeys(PLAYERS, 5_000)
        self.absent = set()
        self.gains = []  # (player, time, season, chips)
        self.scores = []  # (player, time, season, score)
        self.points = []  # (player, time, season, points)
        self.table = None

    def gain(self, player, chips):
        self.held[player] += chips
        self.gains.append((player, self.club.now, self.season, chips))

    async def close_table(self):
        if self.table:
            await self.table.close()
            self.table = None

    async def hand(self):
        rng = self.rng
        if self.table is None or min(self.table.stacks.values()) < 200 or rng.random() < 0.1:
            await self.close_table()
            rich = [player for player in PLAYERS if self.held[player] >= 1_000]
            self.table = await self.club.table(*rng.sample(rich, 8))
        stakes = {player: rng.choice([10, 10, 50, 200]) for player in self.table.stacks}
        winner, pot, scores = rng.choice(list(stakes)), sum(stakes.values()), []
        for player, stake in stakes.items():
            took, went_in = pot * (player == winner), player == winner or rng.random() < 0.4
            played = player == winner or rng.random() < 0.95
            details = {
                "went_in": went_in,
                "showdown": went_in and rng.random() < 0.5,
                "won": player == winner,
                "took": took,
                "matched": stake * (went_in and not took),
                "pot_antes": pot // 10,
                "luck": rng.randrange(1_001),
            }
            scores.append(Score(player, 1, took - stake, played, **details if played else {}))
            self.gain(player, took - stake)
            self.scores.append((player, self.club.now, self.season, scores[-1]))
        await self.table.save(
            *(pay(*stake, "match") for stake in stakes.items()), win(winner, pot), scores=scores
        )

    async def tournament(self):
        order = self.rng.sample([player for player in PLAYERS if await self.club.wallet(player) >= 50], 4)
        await (await self.club.tournament(*order, fee=50)).finish(*order)
        for player, net, points in zip(order, (150, -50, -50, -50), (4, 3, 2, 1), strict=True):
            self.gain(player, net)
            self.scores.append((player, self.club.now, self.season, Score(player, 0, net, played=False)))
            self.points.append((player, self.club.now, self.season, points))

    async def step(self):
        rng, club, bank = self.rng, self.club, self.club.bank
        player, other = rng.sample(PLAYERS, 2)
        amount = rng.choice([1, 255, 900, 70_000])
        jobs = {
            "hand": 40,
            "tournament": 4,
            "daily": 8,
            "give": 12,
            "grant": 4,
            "take": 4,
            "move": 6,
            "season": 2,
            "delete": 1,
        }
        match rng.choices(list(jobs), list(jobs.values()))[0]:
            case "hand":
                await self.hand()
            case "tournament":
                await self.tournament()
            case "daily":
                self.gain(player, (await bank.chips.daily(GUILD, player)).amount)
            case "give":
                await club.give(player, other, amount)
                self.gain(player, -amount)
                self.gain(other, amount)
            case "grant":
                await club.grant(player, amount)
                self.gain(player, amount)
            case "take":
                await club.take(player, amount)
                self.gain(player, -amount)
            case "move":
                await bank.boards.note_membership(GUILD, player, player in self.absent)
                self.absent ^= {player}
            case "season":
                if fresh := rng.random() < 0.5:
                    await self.close_table()
                    self.held = dict.fromkeys(PLAYERS, 5_000)
                season = await bank.boards.end_season(GUILD, self.season, fresh_wallets=fresh)
                for measure in MEASURES:
                    podium = [p for p in self.board(measure, "season") if p[0] <= 3 and p[2] > 0]
                    assert places(season.podiums.get(measure, [])) == podium
                self.season += 1
            case "delete":
                await bank.accounts.delete(GUILD, player)
                await club.enrol(player)
                self.held[player] = 0
                self.absent.discard(player)
                self.gains = [event for event in self.gains if event[0] != player]
                self.scores = [event for event in self.scores if event[0] != player]
                self.points = [event for event in self.points if event[0] != player]

    def within(self, events, period):
        today = datetime.fromtimestamp(self.club.now, UTC).replace(hour=0, minute=0, second=0)
        starts = {"week": today - timedelta(days=today.weekday()), "month": today.replace(day=1)}
        starts["today"] = datetime.fromtimestamp(self.club.now, ZoneInfo(ZONE)).replace(
            hour=0, minute=0, second=0
        )
        starts["last-month"] = (starts["month"] - timedelta(days=1)).replace(day=1)
        since = starts[period].timestamp() if period in starts else 0
        until = starts["month"].timestamp() if period == "last-month" else self.club.now + 1
        for player, at, season, event in events:
            if since <= at < until and (period != "season" or season == self.season):
                yield player, event

    def board(self, measure, period):
        figures = defaultdict(Counter)
        for player, chips in self.within(self.gains, period):
            figures["chips"][player] += chips
        for player, points in self.within(self.points, period):
            figures["points"][player] += points
        for player, score in self.within(self.scores, period):
            figures["profit"][player] += score.net
            if score.played:
                figures["hands"][player] += 1
            if score.won:
                figures["wins"][player] += 1
                figures["biggest-pot"][player] = max(figures["biggest-pot"][player], score.took)
        values = self.held if (measure, period) == ("chips", "all") else figures[measure]
        values = {player: value for player, value in values.items() if player not in self.absent}
        return sorted((1 + sum(v > value for v in values.values()), p, value) for p, value in values.items())

    async def check_boards(self):
        for measure in MEASURES:
            for period in PERIODS:
                expected, asker = self.board(measure, period), self.rng.choice(PLAYERS)
                first = await self.club.bank.boards.page(GUILD, measure, period, asker=asker)
                second = await self.club.bank.boards.page(GUILD, measure, period, page=2)
                assert places(first.places + second.places * (first.pages - 1)) == expected, (measure, period)
                assert places(filter(None, [first.own])) == [place for place in expected if place[1] == asker]

    async def check_player(self, player):
        scores = [score for who, score in self.within(self.scores, "all") if who == player]
        hands = [score for score in scores if score.played]
        stats = await self.club.bank.accounts.stats(GUILD, player)
        assert stats.hands == sum(nerve.hands for nerve in stats.nerve) == len(hands)
        assert stats.went_in == sum(nerve.went_in for nerve in stats.nerve) == sum(h.went_in for h in hands)
        assert stats.nerve[-1].hands == sum(h.pot_antes > 40 for h in hands)
        assert stats.wins == sum(h.won for h in hands)
        assert stats.showdowns == sum(h.showdown for h in hands)
        assert stats.showdowns_won == sum(h.showdown and h.won for h in hands)
        assert stats.biggest_win == max((h.took for h in hands), default=0)
        assert stats.biggest_match == max((h.matched for h in hands), default=0)
        assert stats.profit == sum(score.net for score in scores)
        if len(hands) >= 20:
            counted = hands[: len(hands) // 20 * 20]
            assert stats.luck.percent == pytest.approx(
                sum(h.luck for h in counted) / len(counted) / 10, abs=0.5
            )
            assert stats.chart[-1].profit == stats.profit

        pages = (await self.club.bank.accounts.statement(GUILD, player)).pages
        wallet = played = 0
        for page in range(pages, 0, -1):
            for line in reversed((await self.club.bank.accounts.statement(GUILD, player, page)).lines):
                wallet += line.change
                played += sum(line.play.values())
                played += line.change if line.reason in ("fee", "prize") else 0
                assert line.wallet == wallet
        assert (wallet, played) == (self.held[player], stats.profit)


def places(listed):
    return [(place.rank, place.user_id, place.value) for place in listed]


@pytest.mark.parametrize("seed", [1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 12))])
async def test_every_figure_equals_a_recount(database, seed):
    neighbour = Club(database, OTHER_GUILD)
    await neighbour.enrol(1, 2)
    await neighbour.play(1, 2)
    model = Model(Club(database), seed)
    await model.club.enrol(*PLAYERS)
    await model.club.bank.options.change(GUILD, timezone=ZONE)

    # Either side of a Monday, of a new year inside week 53, of the next Monday, and of a month on a Monday.
    for day in (2026, 12, 28), (2027, 1, 1), (2027, 1, 4), (2027, 2, 1):
        for seconds in -1, 0:
            model.club.now = int(datetime(*day, tzinfo=UTC).timestamp()) + seconds
            for _ in range(25):
                with suppress(Refusal):
                    await model.step()
            await model.club.bank.housekeeping(lambda guild: True)
            await model.check_boards()
        assert await model.club.problems() == []

    assert model.season > 1
    assert model.points
    await model.close_table()
    for player in PLAYERS:
        await model.check_player(player)
    assert await model.club.problems() == []
    assert await neighbour.board() == [(1, "Player 1", 5_010), (2, "Player 2", 4_990)]
