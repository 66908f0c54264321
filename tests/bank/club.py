"""A server with a real bank, a clock that tests move, and tables that move chips without a dealer."""

from datetime import UTC, datetime
from itertools import count

from bot.bank import Bank
from bot.config import Settings
from bot.game.chips import POT, Account, Score, Transfer
from bot.store import Store
from bot.store.audit import audit
from bot.store.tables import HandRow, TableReport, TableRow
from bot.store.tournaments import Payment, Placing, TournamentRow

# Snowflakes need all 64 bits.
GUILD, OTHER_GUILD, ANN, BOB, CY, ADMIN = (1_300_000_000_000_000_000 + n * 1_000_003 for n in range(6))
NAMES = {ANN: "Ann", BOB: "Bob", CY: "Cy"}
DAY = 86_400

_ids = count(1_400_000_000_000_000_000)


def snowflake():
    return next(_ids)


def buy_in(player, amount, reason="buy-in"):
    return Transfer(Account("wallet", player), Account("stack", player), amount, reason)


def cash_out(player, amount):
    return Transfer(Account("stack", player), Account("wallet", player), amount, "cash-out")


def pay(player, amount, reason="ante"):
    return Transfer(Account("stack", player), POT, amount, reason)


def win(player, amount):
    return Transfer(POT, Account("stack", player), amount, "win")


class Club:
    def __init__(self, database, guild=GUILD):
        self.database = database
        self.guild = guild
        self.now = int(datetime(2026, 12, 25, 12, tzinfo=UTC).timestamp())
        self.store = Store(database)
        self.bank = Bank(self.store, Settings(), lambda: self.now)

    async def enrol(self, *players):
        for player in players:
            await self.bank.enrol(self.guild, player, NAMES.get(player, f"Player {player}"))

    async def table(self, *players, stack=1_000, channel=None):
        table = Table(self, channel or snowflake())
        await table.save(*(buy_in(player, stack) for player in players))
        return table

    async def play(self, winner, loser, amount=10, hands=1):
        """A whole table, at which one player takes `amount` from the other each hand."""
        table = await self.table(winner, loser, stack=amount * hands)
        for _ in range(hands):
            await table.hand(winner, loser, amount)
        await table.close()
        return table

    async def tournament(self, *players, fee=100, host=ADMIN):
        tournament = Tournament(self, fee, host)
        await tournament.save()
        for player in players:
            await tournament.enter(player)
        return tournament

    async def wallet(self, player):
        return (await self.bank.wallets(self.guild, [player]))[player]

    async def board(self, *args, **options):
        board = await self.bank.boards.page(self.guild, *args, **options)
        return [(place.rank, place.name, place.value) for place in board.places]

    async def grant(self, player, amount, why=""):
        return await self.bank.admin.grant(self.guild, player, amount, by=ADMIN, why=why, cause=snowflake())

    async def take(self, player, amount, why=""):
        return await self.bank.admin.take(self.guild, player, amount, by=ADMIN, why=why, cause=snowflake())

    async def give(self, giver, receiver, amount, *, cause=None, **options):
        cause = cause or snowflake()
        return await self.bank.chips.give(self.guild, giver, receiver, amount, cause=cause, **options)

    async def problems(self):
        return (await audit(self.database)).problems

    async def dump(self):
        """Every row of every table, found through the database's own catalogue."""
        names = sorted(name for (name,) in await self.database.fetch(self.database.TABLES))
        return {
            name: sorted(map(tuple, await self.database.fetch(f"SELECT * FROM {name}")), key=repr)
            for name in names
        }

    async def mentions(self, value):
        """The tables in which a value appears."""
        return {name for name, rows in (await self.dump()).items() if str(value) in repr(rows)}


class Table:
    def __init__(self, club, channel):
        self.club = club
        self.id = snowflake()
        self.channel = channel
        self.revision = -1
        self.hands = 0
        self.stacks = {}

    def row(self, *, is_open=True, state="{}"):
        return TableRow(self.id, self.club.guild, self.channel, self.revision + 1, state, is_open)

    async def save(self, *transfers, is_open=True, **extras):
        await self.club.store.tables.save(
            self.row(is_open=is_open), at=self.club.now, transfers=transfers, **extras
        )
        self.revision += 1
        for transfer in transfers:
            for account, change in (transfer.source, -transfer.amount), (transfer.target, transfer.amount):
                if account.kind == "stack":
                    self.stacks[account.player] = self.stacks.get(account.player, 0) + change

    async def hand(self, winner, loser, amount=10, deal=None):
        self.hands += 1
        await self.save(
            pay(winner, amount),
            pay(loser, amount),
            win(winner, 2 * amount),
            scores=[
                Score(
                    winner, self.hands, amount, went_in=True, won=True, took=2 * amount, pot_antes=2, luck=937
                ),
                Score(loser, self.hands, -amount, pot_antes=2, luck=63),
            ],
            hand=HandRow(self.hands, f"hand {self.hands} of {winner} and {loser}", (winner, loser)),
            deal=deal,
        )

    async def close(self):
        await self.save(*(cash_out(player, stack) for player, stack in self.stacks.items()), is_open=False)


class Tournament:
    def __init__(self, club, fee, host):
        self.club, self.fee, self.host = club, fee, host
        self.id = snowflake()
        self.revision = -1
        self.entrants = []

    async def save(self, *payments, entrants=None, is_open=True, placings=()):
        entrants = self.entrants if entrants is None else entrants
        people = [self.host, *entrants]
        state = repr({person: NAMES.get(person) for person in people})
        row = TournamentRow(self.id, self.club.guild, 7, self.revision + 1, state, is_open, name="Friday")
        await self.club.store.tournaments.save(
            row, at=self.club.now, people=people, payments=payments, placings=placings
        )
        self.revision, self.entrants = row.revision, entrants

    async def enter(self, player):
        await self.save(Payment("fee", player, self.fee), entrants=[*self.entrants, player])

    async def withdraw(self, player):
        others = [entrant for entrant in self.entrants if entrant != player]
        await self.save(Payment("refund", player, self.fee), entrants=others)

    async def report(self, key, text):
        table = await self.club.table()
        await table.save(is_open=False, report=TableReport(self.id, key, text))

    async def cancel(self):
        await self.save(*(Payment("refund", player, self.fee) for player in self.entrants), is_open=False)

    async def finish(self, *order, league=True):
        """The winner takes all. It gives points however few entered."""
        count, pool = len(order), self.fee * len(order)
        placings = [
            Placing(
                player,
                place,
                count,
                self.fee,
                pool if place == 1 else 0,
                count - place + 1 if league else 0,
                league,
            )
            for place, player in enumerate(order, 1)
        ]
        await self.save(Payment("prize", order[0], pool), is_open=False, placings=placings)
