"""The games on offer. Each is a row of data: the steps of a hand, and house rules to start from."""

import difflib
import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, TypeAlias

from bot.game.errors import Refusal
from bot.game.ranking import Ranking
from bot.game.words import Listed, Message, laid_out, msg, msg_as

HOUSE_RULES = frozenset(
    {"cards", "ranking", "limit", "wild", "declare", "reante", "pays", "house", "nobody_in", "pass_cards"}
    | {"wins", "cap", "legs", "qualifier", "last_chance", "community", "draw"}
)

Group: TypeAlias = Literal["cards", "declaring", "pot", "swaps", "points"]
# Translators: each is shown on a closed menu of games. A phone shows about 35 characters.
GROUPS: dict[Group, Message] = {
    "cards": msg("Classic, and other hands"),
    "declaring": msg("Declaring, and when all are Out"),
    "pot": msg("Who pays, and what to beat"),
    "swaps": msg("Draws, swaps and late cards"),
    "points": msg("For points, or with betting"),
}


@dataclass(frozen=True, slots=True)
class Game:
    name: str
    title: str
    hook: str  # what makes it different, in a few words for a menu
    rules: Mapping[str, object] = field(default_factory=dict)  # fields of Rules
    takes: frozenset[str] = HOUSE_RULES
    aliases: tuple[str, ...] = ()  # other names, which lists show
    rankings: Mapping[int, Ranking] = field(
        default_factory=lambda: {3: "three-card", 5: "poker", 6: "poker", 7: "poker"}
    )
    group: Group = "cards"  # which menu it is in
    spellings: tuple[str, ...] = ()  # found when typed, but not worth showing

    @property
    def names(self) -> str:
        if not self.aliases:
            return self.title
        return laid_out("{title} ({aliases})", title=self.title, aliases=Listed(self.aliases, "or"))

    @property
    def label(self) -> Message:
        # Translators: a game's title and what makes it different, in a list. At most 100 characters in all.
        return msg("{title}: {hook}", title=self.names, hook=self.hook)


_FIXED_HAND = HOUSE_RULES - {"cards"}
_LATE_CARDS = _FIXED_HAND - {"qualifier", "community", "draw"}
_ROUND = ("declare", "duel")

_ROWS = (
    Game("classic", msg("Classic Guts"), msg("Two cards, In or Out"), spellings=("guts", "two-card")),
    Game("one-card", msg("One-Card Guts"), msg("One card each"), {"cards": 1}),
    Game(
        "three-card",
        msg("Three-Card Guts"),
        msg("Straights and flushes count"),
        {"cards": 3},
        aliases=(msg_as("other name of a game", "Monte Carlo"),),
    ),
    Game("four-card", msg("Four-Card Guts"), msg("Four cards each"), {"cards": 4}),
    Game("five-card", msg("Five-Card Guts"), msg("Full poker hands"), {"cards": 5}),
    Game(
        "best-two-of-three",
        msg("Best Two of Three"),
        msg("Your best two cards play"),
        {"cards": 3, "ranking": "best-two"},
    ),
    Game(
        "in-turn",
        msg("Guts in Turn"),
        msg("Declare one by one, in the open"),
        {"declare": "turn"},
        group="declaring",
    ),
    Game(
        "drop",
        msg("One-Two-Three-Drop"),
        msg("Drop your cards or hold on"),
        {"declare": "drop"},
        group="declaring",
    ),
    Game(
        "everybody-ante",
        msg("Everybody Ante"),
        msg("All but the winner ante each deal"),
        {"reante": "except-winner"},
        group="pot",
    ),
    Game(
        "worst-pays",
        msg("Worst Pays"),
        msg("Only the worst hand matches"),
        {"pays": "worst"},
        aliases=(msg_as("other name of a game", "Survivor"),),
        group="pot",
    ),
    Game(
        "ghost",
        msg("Ghost Guts"),
        msg("An extra hand must be beaten too"),
        {"house": "ghost"},
        aliases=(msg_as("other name of a game", "kitty"), msg_as("other name of a game", "dummy")),
        group="pot",
    ),
    Game(
        "beat-the-deck",
        msg("Beat the Deck"),
        msg("In alone? Beat the deck's hand"),
        {"house": "deck"},
        group="pot",
    ),
    Game(
        "legs",
        msg("Legs"),
        msg("Be in alone three times to take the pot"),
        {"cards": 3, "legs": 3},
        group="points",
    ),
    Game(
        "low-guts",
        msg("Low Guts"),
        msg("The lowest hand wins, and aces are low"),
        {"wins": "low", "ranking": "ace-low"},
        aliases=(msg_as("other name of a game", "lowball"),),
    ),
    Game(
        "pair-or-better",
        msg("Pair or Better"),
        msg("In alone? Show at least a pair"),
        {"cards": 3, "qualifier": "pair"},
        group="pot",
    ),
    Game(
        "last-chance",
        msg("Last Chance"),
        msg("Only the dealer in? Everybody is asked again"),
        {"last_chance": True},
        group="declaring",
    ),
    Game("community", msg("Community Guts"), msg("One face-up card is in every hand"), {"community": 1}),
    Game(
        "three-card-draw",
        msg("Three-Card Draw Guts"),
        msg("Swap up to two cards first"),
        {"cards": 3, "draw": 2},
        group="swaps",
    ),
    Game(
        "low-card-wild", msg("Low Card Wild"), msg("Your lowest rank is wild"), {"cards": 3, "wild": "lowest"}
    ),
    Game(
        "weenie",
        msg("Weenie Guts"),
        msg("All out? The best hand pays"),
        {"nobody_in": "weenie"},
        group="declaring",
    ),
    Game(
        "hold-your-guts",
        msg("Hold Your Guts"),
        msg("All out? Same cards again"),
        {"nobody_in": "hold"},
        group="declaring",
    ),
    Game(
        "pass-your-guts",
        msg("Pass Your Guts"),
        msg("All out? Pass a card along"),
        {"nobody_in": "pass"},
        group="declaring",
    ),
    Game(
        "progressive",
        msg("Progressive Guts"),
        msg("All out? One more card each"),
        {"nobody_in": "progressive"},
        group="declaring",
    ),
    Game(
        "two-plus-one",
        msg("Two Plus One"),
        msg("A third card comes at the showdown"),
        {"late_cards": 1},
        _LATE_CARDS,
        group="swaps",
    ),
    Game(
        "five-card-draw",
        msg("Five-Card Draw Guts"),
        msg("Swap up to three cards first"),
        {"cards": 5, "steps": ("draw", "declare", "showdown")},
        _FIXED_HAND,
        group="swaps",
    ),
    Game(
        "bloody-sevens",
        msg("Bloody Sevens"),
        msg("Sevens are wild down and deadly up"),
        {"late_cards": 3, "wild": "7", "killer": "7"},
        _LATE_CARDS - {"wild"},
        group="swaps",
    ),
    Game(
        "auction",
        msg("Auction Guts"),
        msg("Bid for a mystery hand"),
        {"steps": ("mystery", "bid", "declare", "showdown")},
        HOUSE_RULES - {"draw"},
        group="swaps",
    ),
    Game(
        "buddhas-folly",
        msg("Buddha's Folly"),
        msg("Take or pass a travelling card"),
        {"cards": 5, "steps": ("turn-up", "offer", "declare", "showdown")},
        _FIXED_HAND - {"draw"},
        group="swaps",
    ),
    Game(
        "three-five-seven",
        msg("Three Five Seven"),
        msg("Three rounds, changing wilds, points"),
        {
            "cards": 3,
            "wild": "3",
            "reante": "always",
            "steps": (*_ROUND, "next-round", *_ROUND, "next-round", *_ROUND),
        },
        frozenset({"limit", "declare", "legs"}),
        spellings=("3-5-7",),
        rankings={7: "poker"},
        group="points",
    ),
    Game(
        "blind-mans-bluff",
        msg("Blind Man's Bluff"),
        msg("See every card but your own, and bet"),
        {"cards": 1, "reante": "always", "steps": ("bet", "pots")},
        frozenset({"cards", "ranking", "wins"}),
        aliases=(msg_as("other name of a game", "Indian poker"),),
        rankings={5: "poker"},
        group="points",
    ),
)
GAMES = {game.name: game for game in _ROWS}
# It is named and listed as a game is, but has no rules of its own.
DEALERS_CHOICE = Game(
    "dealers-choice", msg("Dealer's Choice"), msg("Each dealer picks the game"), takes=frozenset({"limit"})
)
LISTED = {game.name: game for game in (_ROWS[0], DEALERS_CHOICE, *_ROWS[1:])}  # on the first page of a list
NOT_ONE_GAME = msg("Dealer's Choice is many games, and this needs one. Name one, such as `classic`.")

_DIGITS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6", "seven": "7"}
_SYNONYMS = {"+": "plus", "single": "one", "normal": "classic", "regular": "classic", "standard": "classic"}
_IDLE_WORDS = {"gut", "game", "the", "with", "of", "out"}


def squash(name: str) -> str:
    """A name without the case, spacing and punctuation that people vary."""
    return re.sub(r"[\W_]", "", name.casefold()) or name.strip()


def marked_built_in(name: str) -> str:
    """A way to type a built-in game's name that holds in any server."""
    return f"{name} (built-in)"


def built_in_names(saved: Iterable[str]) -> dict[str, str]:
    """What each built-in game is called in a server, where a game that was saved first may have its name."""
    taken = set(map(squash, saved))
    return {name: marked_built_in(name) if squash(name) in taken else name for name in LISTED}


def _words_for(game: Game) -> tuple[str, ...]:
    return game.name, game.title, *game.aliases, *game.spellings


def _spellings(saved: Iterable[str], *, marked: bool = False) -> dict[str, str]:
    """A saved game keeps its name, whichever built-in game has taken it since."""
    spellings = {squash(name): name for name in saved}
    for name, called in built_in_names(spellings).items():
        marks = [marked_built_in(name)] if marked else []
        for word in (*_words_for(LISTED[name]), *marks):
            spellings.setdefault(squash(word), called)
    return spellings


def _gist(name: str) -> str:
    """The same for "3 card guts", "Guts with three cards" and "three-card"."""
    text = re.sub(r"['’]", "", unicodedata.normalize("NFKC", name).casefold()).replace("guts poker", "guts")
    words = [_SYNONYMS.get(word, word).removesuffix("s") for word in re.findall(r"[^\W_]+|\+", text)]
    telling = [word for word in words if word not in _IDLE_WORDS] or [w for w in words if w == "gut"]
    return re.sub("|".join(_DIGITS), lambda number: _DIGITS[number[0]], "".join(telling))


def _gists(saved: Collection[str]) -> list[tuple[str, str]]:
    """With each game's name. Discord sends a choice's label, and not its value, once it has been edited."""
    called = built_in_names(saved)
    built_in = [
        (word, called[game.name]) for game in LISTED.values() for word in (*_words_for(game), game.label)
    ]
    spelt = [*((name, name) for name in saved), *built_in]
    return [(gist, name) for word, name in spelt if (gist := _gist(word))]


def meant(typed: str, saved: Collection[str] = ()) -> str | None:
    """The name of the one game, built in or saved, that this can mean. A game's own spelling comes first."""
    if name := _spellings(saved, marked=True).get(squash(typed)):
        return name
    wanted = _gist(typed)
    names = {name for gist, name in _gists(saved) if gist == wanted}
    return names.pop() if len(names) == 1 else None


def suggest(typed: str, saved: Iterable[str] = ()) -> list[str]:
    """The names of the games, saved ones included, that are nearest to what was typed."""
    saved = list(saved)
    spellings, wanted, start = _spellings(saved), squash(typed), _gist(typed)
    holding = sorted((word for word in spellings if wanted in word), key=lambda word: word.find(wanted))
    near = [
        *filter(None, [meant(typed, saved)]),
        *(spellings[word] for word in holding),
        *(name for gist, name in _gists(saved) if start and gist.startswith(start)),
    ]
    close = partial(difflib.get_close_matches, wanted, spellings, n=4)
    return list(dict.fromkeys(near or [spellings[word] for word in close(cutoff=0.6) or close(cutoff=0.4)]))


def is_built_in(typed: str) -> bool:
    """Whether this is a built-in game's own spelling, which no new saved game may take."""
    return squash(typed) in _spellings((), marked=True)


def every_name(saved: Collection[str]) -> list[str]:
    """Of the games that a server can deal, its own first."""
    return [*saved, *built_in_names(saved).values()]


def page_asked(typed: str) -> int | None:
    """Such as "page 2", which is how a list of games that is too long for Discord goes on."""
    found = re.search(r"\bpage ?([1-9])\b", typed, re.IGNORECASE)
    return int(found[1]) if found else None


def find_name(typed: str, saved: Collection[str] = ()) -> str:
    """The name of the game, built in or saved, that was meant."""
    if name := meant(typed, saved):
        return name
    if page_asked(typed):
        games = _one_of(every_name(saved))
        raise Refusal(
            msg("Here is every game. Use the command again with one of them: {games}.", games=games)
        )
    if nearest := suggest(typed, saved)[:3]:
        raise Refusal(msg("I don't know that game. Did you mean {games}?", games=_one_of(nearest)))
    raise Refusal(msg("I don't know that game. Pick one from the list, such as `classic`."))


def _one_of(names: Iterable[str]) -> Listed:
    return Listed(tuple(f"`{name.replace('`', '')}`" for name in names), "or")


def find_listed(typed: str) -> Game:
    """A built-in game, or dealer's choice."""
    return LISTED.get(typed) or LISTED[find_name(typed)]


def find_game(typed: str) -> Game:
    if (game := find_listed(typed)) is DEALERS_CHOICE:
        raise Refusal(NOT_ONE_GAME)
    return game
