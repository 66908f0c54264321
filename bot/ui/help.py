"""What `/guts help` says."""

from dataclasses import replace
from functools import partial

from bot.game.cards import face
from bot.game.categories import CATEGORY_NAMES, HIGH, PAIR
from bot.game.games import GAMES
from bot.game.words import laid_out, msg
from bot.ui.language import translate
from bot.ui.pictures.ladder import draw_ladder
from bot.ui.screen import Picture, Screen
from bot.ui.text import cards
from bot.ui.welcome import START_A_TABLE, THE_GAME, TRY_A_HAND

BEST_FIRST = ((("As", "Ah"), PAIR), (("2c", "2d"), PAIR), (("Ad", "Kc"), HIGH), (("Kh", "Qs"), HIGH))

HELP = Screen(
    laid_out(
        "## Guts Dealer\n{game}\n{order}\n{hands}",
        game=THE_GAME,
        order=msg("Any **pair** beats a **high card**, and higher cards beat lower. Suits never count."),
        hands=" > ".join(cards(held) for held, _ in BEST_FIRST),
    ),
    ((TRY_A_HAND, START_A_TABLE),),
    footer=laid_out(
        "{commands}\n-# {note}",
        commands=msg(
            "`/guts start` opens a table.\n"
            "`/guts tables` finds one to join.\n"
            "`/guts practice` plays the computer.\n"
            "`/guts table` finds your cards again.\n"
            "`/guts leave` and `/guts stop` end it.\n"
            "`/guts host` has the host's controls.\n"
            "`/tournament create` holds a tournament.\n"
            "`/guts rules` explains {games} games.\n"
            "`/guts odds` rates a hand.\n"
            "`/chips`, `/leaderboard` and `/stats` keep score.\n"
            "`/account` has your DMs and data.\n"
            "`/privacy` says what is kept about you.\n"
            "`/guts-admin` is for admins.",
            games=len(GAMES),
        ),
        note=msg(
            "Chips are for play, and have no value. If something is wrong, tell this server's admins, "
            "who can reach whoever hosts the bot."
        ),
    ),
    tone="main",
)


def help_screen() -> Screen:
    """`HELP` with its picture, whose words are in the reader's language."""
    hands = tuple((held, translate(CATEGORY_NAMES[category])) for held, category in BEST_FIRST)
    alt = " > ".join(" ".join([*map(face, held), label]) for held, label in hands)
    return replace(HELP, picture=Picture("hands.png", alt, partial(draw_ladder, hands)))
