"""Banks for the command line to work on."""

import asyncio

from bot.store.connect import open_database
from tests.bank.club import ANN, BOB, Club


def using(location, work):
    async def use():
        database = await open_database(str(location))
        try:
            return await work(database)
        finally:
            await database.close()

    return asyncio.run(use())


def played(location):
    async def play(database):
        club = Club(database)
        await club.enrol(ANN, BOB)
        await club.play(ANN, BOB, hands=2)

    using(location, play)
    return location


def tamper(location):
    sql = f"UPDATE accounts SET balance = balance + 1 WHERE user_id = {BOB}"
    using(location, lambda database: database.execute(sql))


def from_the_future(location):
    using(location, lambda database: database.execute("INSERT INTO guts_migrations VALUES (9999, 'future')"))
