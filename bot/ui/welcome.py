"""The greeting, and the buttons that start somebody playing."""

from bot.game.words import laid_out, msg, msg_as
from bot.ui.routes import Begin
from bot.ui.screen import Button, Screen

TRY_A_HAND = Button(msg_as("button", "Try a hand"), Begin("lesson").custom_id, "good")
PRACTISE = Button(msg_as("button", "Free practice"), Begin("practice").custom_id, "good")
START_A_TABLE = Button(msg_as("button", "Start a table"), Begin("table").custom_id, "main")

THE_GAME = msg(
    "Guts is poker with one decision. You get two cards and pick **In** or **Out**. "
    "The best hand In takes the pot, and the others who were In must match it."
)
GREETING = Screen(
    laid_out(
        "## Guts Dealer\n{game}\n-# {note}",
        game=THE_GAME,
        note=msg(
            "**Try a hand** is a one-minute lesson that only you see. Chips are for play. "
            "`/guts help` has the rest."
        ),
    ),
    ((TRY_A_HAND, START_A_TABLE),),
    tone="main",
)
