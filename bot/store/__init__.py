"""The only SQL: the ledger, tables, standings, settings and migrations."""

from contextlib import AbstractAsyncContextManager

from bot.store.boards import Boards
from bot.store.database import Database
from bot.store.jobs import Jobs
from bot.store.league import League
from bot.store.ledger import Books, open_books
from bot.store.meta import Meta
from bot.store.players import Players
from bot.store.records import Records
from bot.store.remembered import Remembered
from bot.store.retention import Retention
from bot.store.servers import Servers
from bot.store.tables import Tables
from bot.store.tournaments import Tournaments


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.boards = Boards(database)
        self.jobs = Jobs(database)
        self.languages = Remembered()  # by server, or by server and person
        self.league = League(database)
        self.meta = Meta(database)
        self.players = Players(database)
        self.records = Records(database)
        self.retention = Retention(database)
        self.servers = Servers(database)
        self.tables = Tables(database)
        self.tournaments = Tournaments(database)

    def books(self, guild_id: int, at: int) -> AbstractAsyncContextManager[Books]:
        """A transaction on one server's books, so that a rule is checked and acted on in one moment."""
        return open_books(self.database, guild_id, at)
