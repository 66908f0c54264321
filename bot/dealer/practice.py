"""Seating the computer players, and setting up a practice table that is never stored."""

from dataclasses import replace

from bot.dealer.stored import Plan
from bot.game.engine import apply
from bot.game.moves import Move, Outside
from bot.game.state import Table, computer_id
from bot.strategy.computers import lineup


def computers_joining(plan: Plan) -> list[Move]:
    return [
        Move("join", computer_id(at), text=name, character=character)
        for at, (character, name) in enumerate(lineup(plan.opponents, plan.character), 1)
    ]


def seated(table_id: int, plan: Plan, join: Move, outside: Outside) -> Table:
    """One person and their opponents, ready for the deal. Nothing times them, so the timer is 0."""
    stakes = replace(plan.stakes, timer=0)
    table = Table(table_id, join.player, plan.rules, stakes, outside.now, practice=True, coach=plan.coach)
    for move in (join, *computers_joining(plan)):
        table = apply(table, move, outside).table
    return table
