"""Hands, games and the dealer's refusals, in a language with cases."""

import pytest
from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po

from bot.game.games import GAMES
from bot.game.ranking import describe
from bot.game.words import Message
from bot.ui.language import languages, speaking, spoken, translate
from tests.flows.games.reading import refusal

POLISH = {
    (None, "Ghost Guts"): "Guts z duchem",
    (None, "An extra hand must be beaten too"): "Trzeba pokonać dodatkową rękę",
    ("rank", "king"): "król",
    ("ranks", "kings"): "króle",
    ("ranks", "queens"): "damy",
    ("ranks in a set", "kings"): "króli",
    ("top card", "king"): "króla",
    ("hand", "{rank} high"): "wysoka karta {rank}",
    ("hand", "pair of {ranks}"): "para {ranks}",
    ("hand", "two pair, {high} and {low}"): "dwie pary, {high} i {low}",
    ("hand", "straight to the {top}"): "strit do {top}",
}
TOO_FEW = (
    "You need {count} chip ({antes} antes) to sit here, and your wallet has {wallet}.",
    "You need {count} chips ({antes} antes) to sit here, and your wallet has {wallet}.",
)


@pytest.fixture
def polish(catalogues):
    catalogue = Catalog("pl", fuzzy=False)
    for (context, english), translation in POLISH.items():
        catalogue.add(english, translation, context=context)
    catalogue.add(TOO_FEW, ("Potrzebujesz {count}, a masz {wallet}.",) * 3)
    with (catalogues / "pl.po").open("wb") as file:
        write_po(file, catalogue)


@pytest.mark.parametrize(
    ("cards", "ranking", "name"),
    [
        ("Ks", "plain", "wysoka karta król"),
        ("Ks Kh", "plain", "para króli"),
        ("Ks Kh Qs Qh", "plain", "dwie pary, króle i damy"),
        ("Ks Qh Jd", "three-card", "strit do króla"),
    ],
)
def test_a_rank_takes_the_case_that_its_hand_needs(polish, cards, ranking, name):
    with speaking("pl"):
        assert translate(describe(cards.split(), ranking)) == name


def test_every_games_label_is_translatable_and_fits_discord():
    for game in GAMES.values():
        assert isinstance(game.title, Message)
        assert isinstance(game.hook, Message)
        assert all(len(spoken(code, translate, game.label)) <= 100 for code in languages())


async def test_a_game_is_found_by_its_translated_title_and_label(polish, den):
    ann = den.member("ann", locale="pl")
    first, *_ = await ann.autocomplete(den.channel, "guts start", "game", "duch")
    assert first["value"] == "ghost"
    assert first["name"] == "Guts z duchem (kitty lub dummy): Trzeba pokonać dodatkową rękę"
    await den.slash("ann", "guts start", game=first["name"])
    assert den.live.view().rules.game == "ghost"


async def test_a_short_wallet_is_refused_in_the_players_language(polish, den):
    den.member("ann", locale="pl")
    await den.slash("admin", "guts-admin settings", starting_chips=100)
    assert "Potrzebujesz 500, a masz 100." in refusal(await den.slash("ann", "guts start", ante=100))
