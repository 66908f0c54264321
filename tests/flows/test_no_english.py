"""An evening in a made-up language with no Latin letters. Any English that is sent or drawn fails it."""

import random
import re

import pytest
from PIL import ImageDraw

from bot.game.games import GAMES
from bot.strategy.computers import lineup
from bot.ui import language
from bot.ui.pictures import deck, hands, lettering
from cogs import privacy
from cogs.registration import as_sent
from tests.cogs.test_descriptions import within
from tests.flows.bank.counter import veterans
from tests.flows.den import parts
from tests.flows.pseudo import PSEUDO, catalogue, pseudo_language  # noqa: F401
from tests.flows.tournament.cup import Cup, public
from tests.rig.players import MOVES

PLAYERS = "ann", "bob", "cy"
_SHOWN = {"content", "label", "description", "placeholder", "title", "name"}
_NOT_PROSE = re.compile(
    r"""`[^`\n]+`                      # commands, options, cards and hashes
    | <[@\#t][^>\n]*> | https://\S+    # Discord's markup, and links
    | \b(?:10|[2-9JQKA])(?:[♠♥♦♣]|\b)  # cards and ranks
    | \b(?:Ann|Bob|Cy|Di|Admin|Den)\b | \#cards  # what people have named
    | Guts\ Dealer
    | ^auto: | ^en-US:\ English$ | ^bg:""",
    re.VERBOSE,
)


def english_in(text):
    for _, name in lineup(9):  # a computer player keeps its name, as a person does
        text = text.replace(name, "")
    return re.findall("[A-Za-z]{2,}", _NOT_PROSE.sub("", text))


def shown_in(body):
    """Every string of a request that somebody can read."""
    if isinstance(body, dict):
        yield from (value for key, value in body.items() if key in _SHOWN and isinstance(value, str))
        body = list(body.values())
    for inner in body if isinstance(body, list) else ():
        yield from shown_in(inner)


class Evening:
    def __init__(self, den, monkeypatch):
        self.den, self.rng = den, random.Random(1)
        self.drawn, self.looked_up, self.commands = set(), set(), set()
        self._since = len(den.env.http_requests)  # after the commands were registered
        draw, look_up = ImageDraw.ImageDraw.text, language.Translation._look_up

        def drawing(pen, place, text, *args, **kwargs):
            self.drawn.add(text)
            return draw(pen, place, text, *args, **kwargs)

        def looking_up(translation, template, count):
            self.looked_up.add(template)
            return look_up(translation, template, count)

        monkeypatch.setattr(ImageDraw.ImageDraw, "text", drawing)
        monkeypatch.setattr(language.Translation, "_look_up", looking_up)
        for module in deck, hands, lettering:  # or what an earlier test drew would not be drawn again
            for function in vars(module).values():
                getattr(function, "cache_clear", lambda: None)()

    def escapes(self):
        requests = self.den.env.http_requests[self._since :]
        texts = self.drawn | {text for request in requests for text in shown_in(request.json)}
        return sorted({line for text in texts for line in text.splitlines() if english_in(line)})

    def unextracted(self):
        """A layout has no words, and needs no entry."""
        worded = (found for found in self.looked_up if english_in(re.sub(r"{\w+}", "", found.text)))
        return sorted(found.text for found in worded if not catalogue().get(found.text, found.context))

    async def slash(self, name, command, /, **options):
        self.commands.add(command)
        return await self.den.slash(name, command, **options)

    async def press(self, name, wanted, message=None):
        """By a part of its custom_id, on their latest private message unless another is given."""
        message = message or self.den.private(name)[-1]
        return await self.use(name, message, next(c for c in controls(message) if wanted in fields(c)))

    async def use(self, name, message, control):
        member = self.den.member(name) if message.guild else self.den.member(name).user
        if "options" in control:
            values = self.rng.sample(
                [option["value"] for option in control["options"]], control["min_values"]
            )
            return await member.select(message, values, custom_id=control["custom_id"])
        result = await member.click(message, custom_id=control["custom_id"])
        return await member.submit_modal(result, {"typed": "20"}) if result.modal else result

    async def press_each(self, name):
        """Every button of their latest private message, for as long as it is there."""
        message = self.den.private(name)[-1]
        for control in controls(message):
            if control in controls(self.den.private(name)[-1]):
                await self.use(name, message, control)

    async def open(self, *, players=PLAYERS, **options):
        await self.slash(players[0], "guts start", **options)
        for guest in players[1:]:
            await self.press(guest, "join", self.den.public[-1])
        await self.press(players[0], "rules", self.den.public[-1])
        await self.press(players[0], "deal", self.den.public[-1])

    async def play_hand(self):
        den, number = self.den, self.den.view().hand.number
        for _ in range(20):
            view = den.live and den.view()
            if not view or view.hand.number != number:
                return
            awaited = [name for name in PLAYERS if den.member(name).id in view.hand.awaited]
            if view.phase == "hand" and awaited:
                await self._move(awaited[0])
            else:
                await den.wait_out()

    async def _move(self, name):
        panel = self.den.private(name)[-1]
        if moves := [control for control in controls(panel) if fields(control)[3] in {*MOVES, "ask-bid"}]:
            eager = [move for move in moves if fields(move)[3] not in ("out", "fold")]
            await self.use(name, panel, self.rng.choice(moves + eager))
        else:
            await self.den.wait_out()

    async def close(self):
        await self.slash("admin", "guts-admin close")
        while self.den.live:
            await self.den.wait_out()


def controls(message):
    return [part for part in parts(message) if "custom_id" in part and not part.get("disabled")]


def fields(control):
    return control["custom_id"].split(":")


@pytest.fixture
def descriptions():
    """They are translated here."""


@pytest.fixture
def overrides():
    return {"limits": {"clicks_per_minute": 10_000}, "bank": {"starting_chips": 100_000}}


@pytest.fixture
async def evening(pseudo_language, den, monkeypatch):  # noqa: F811
    for name in *PLAYERS, "di", "admin":
        den.member(name, locale=PSEUDO)
    await den.slash("admin", "guts-admin settings", language="auto")
    evening = Evening(den, monkeypatch)
    yield evening
    assert evening.unextracted() == [], "`make catalogues` would not find these"
    escapes = evening.escapes()
    assert not escapes, "English got out:\n" + "\n".join(escapes)


@pytest.mark.parametrize(
    "games",
    [
        "in-turn drop ghost pass-your-guts",
        "auction buddhas-folly three-five-seven blind-mans-bluff",
    ],
)
async def test_games(evening, games):
    for game in games.split():
        await evening.open(game=game)
        await evening.play_hand()
        await evening.close()
        await evening.slash("ann", "guts history")
    assert evening.drawn


@pytest.mark.parametrize("overrides", [{}, {"limits": {"panels_per_minute": 0}}], ids=["moves", "stays"])
async def test_an_audited_table_from_its_lobby_to_its_proof(evening, den):
    await evening.slash("ann", "guts start", audit=True, wild="7")
    for name, action in ("ann", "deal"), ("bob", "join"), ("cy", "join"), ("cy", "ask-cut"):
        await evening.press(name, action, den.public[-1])
    await evening.press("ann", "deal", den.public[-1])
    await evening.press("ann", "in", den.dms("ann")[-1])
    await evening.press("bob", "in")
    await evening.press("di", "in", den.public[-1])
    await evening.press("di", "join", den.public[-1])
    await den.wait_out()  # a nudge, and then Cy's time is up
    await den.wait_out()
    await evening.press("cy", "out", den.dms("cy")[0])
    await evening.press("bob", "dms", den.dms("bob")[-1])
    for action in ("ask-rules", "pick", "apply"):
        await evening.press("ann", action)
    await evening.press("ann", "ask-game")
    await evening.press("ann", "change")
    await evening.press("di", "sit-out", den.public[-1])
    await den.restart()
    await evening.slash("cy", "guts table")
    await evening.slash("di", "guts leave")
    await evening.slash("ann", "guts stop")
    await den.wait_out()
    await evening.close()
    await den.member("ann").autocomplete(den.channel, "guts verify", "table", "")
    await evening.slash("ann", "guts verify")
    await evening.slash("bob", "guts history", mine=True)
    await evening.press_each("bob")
    await evening.press("cy", "again", den.public[-1])


@pytest.mark.parametrize("game", ["classic", "five-card-draw", "blind-mans-bluff"])
async def test_practice_with_the_coach(evening, game):
    await evening.slash("ann", "guts practice", game=game, coach=True, opponents=4)
    for _ in range(2):
        await evening.play_hand()
    await evening.close()


async def test_a_full_table_and_its_host(evening, den):
    everybody, role = den.guild.default_role, den.guild.create_role("Щ", mentionable=True)
    for name in "э", "ю", "я":
        den.member(name, locale=PSEUDO)
    for ping in everybody, den.guild.create_role("Ж"):
        await evening.slash("ann", "guts start", ping=ping)
    await evening.open(
        players=(*PLAYERS, "di", "э", "ю", "я"), game="five-card-draw", house="ghost", ping=role
    )
    await evening.slash("admin", "guts start", ping=role, thread=True)
    await evening.slash("admin", "guts start")
    await evening.press("admin", "another")
    await evening.press("я", "another")
    await evening.slash("admin", "guts tables")
    await evening.slash("admin", "guts host")
    for action in "pause", "stop", "hand-over", "ask-game", "cancel", "ask-remove", "remove":
        await evening.press("admin", action)
    await evening.slash("э", "guts leave")
    while den.view().phase != "paused":
        await den.wait_out()
    await den.wait(62)
    await evening.press("ю", "join", next(m for m in reversed(den.public) if controls(m)))
    await evening.press("admin", "unpause")


async def test_a_tournament(evening, den):
    cup, main = Cup(den), den.channel
    role = den.guild.create_role("Щ", mentionable=True)
    await evening.slash(
        "admin", "tournament create", when="in 11 minutes", weekly=True, ping=role, rounds=2, hands=2
    )
    sign_up = den.public[-2]
    for name in *PLAYERS, "di", "admin":
        await evening.press(name, "enter", sign_up)
    for action in "withdraw", "rules", "cancel", "start":
        await evening.press("admin", action, sign_up)
    await den.wait(61)
    await evening.press("admin", "start-now")
    thread = cup.thread("ann")
    for name in "ann", "bob", "admin":
        await evening.press(name, "seat", public(thread)[-1])
    await evening.press("di", "withdraw", public(thread)[-1])
    await evening.press("di", "withdraw-now", cup.panel_in(thread, "di"))
    await den.wait(61)
    for action in "look", "rules", "standings", "back", "look":
        await evening.press("cy", action, public(thread)[-1])
    await cup.until(lambda: cup.live.state.phase == "sign-up")
    await evening.slash("ann", "tournament standings")
    await den.member("ann").autocomplete(main, "tournament standings", "tournament", "")
    await evening.slash("admin", "tournament cancel")
    await evening.press("admin", "cancel-all")
    assert cup.live is None


async def test_help_the_lesson_and_private_practice(evening):
    await evening.slash("ann", "guts help")
    for field in "lesson", "i", "2", "io", "3", "ioo", "practice", "out", "next", "in", "leave":
        await evening.press("ann", field)


async def test_every_command_and_some_refusals(evening, den, monkeypatch):
    monkeypatch.setattr(privacy, "policy", lambda: "# …\n## …")  # the policy itself is English
    await veterans(den)
    bob = den.member("bob")
    for game in GAMES:
        await evening.slash("ann", "guts rules", game=game)
    for name, command, options in [
        *(
            ("ann", f"guts {it}", {})
            for it in ("help", "table", "leave", "stop", "history", "verify", "host", "tables")
        ),
        *(("ann", "guts odds", {"cards": cards}) for cards in ("As Kh", "72", "As As", "?")),
        ("ann", "guts odds", {"cards": "As Kh 9d 5c 2s", "game": "five-card-draw"}),
        ("ann", "guts start", {"game": "щ"}),
        ("ann", "guts start", {"ante": 1000, "buy_in": 10}),
        ("ann", "guts start", {"game": "blind-mans-bluff", "declare": "drop"}),
        ("ann", "guts practice", {"game": "five-card-draw", "opponents": 9}),
        *(("ann", f"chips {it}", {}) for it in ("balance", "daily", "daily", "statement")),
        ("ann", "chips balance", {"player": bob}),
        ("ann", "chips balance", {"player": den.member("di")}),
        *(("ann", "chips give", {"player": bob, "amount": amount}) for amount in (5, 0, 10**8)),
        *(("ann", "leaderboard", {"by": by}) for by in ("chips", "profit", "hands", "wins", "biggest-pot")),
        *(("ann", "leaderboard", {"by": "profit", "period": it}) for it in ("week", "month", "season")),
        *((name, "stats", {}) for name in ("ann", "di")),
        *(("ann", f"tournament {it}", {}) for it in ("standings", "cancel", "create", "standings", "cancel")),
        ("ann", "tournament create", {"weekly": True}),
        ("ann", "guts tables", {}),
        ("ann", "privacy", {}),
        ("ann", "account settings", {"language": "щ"}),
        ("ann", "account settings", {"language": PSEUDO, "dms": False}),
        ("ann", "account export", {}),
        *(("admin", f"guts-admin {it}", {"player": bob, "amount": 5}) for it in ("grant", "take")),
        ("admin", "guts-admin save-game", {"name": "Щ", "game": "ghost", "ante": 20, "default": True}),
        ("admin", "guts-admin settings", {"highest_ante": 1}),
        ("admin", "guts-admin settings", {"daily_chips": 7, "add_channel": den.channel}),
        ("admin", "guts-admin delete-game", {"name": "Щ"}),
        *(("admin", f"guts-admin {it}", {}) for it in ("audit", "export", "close")),
        ("bob", "chips statement", {}),
    ]:
        await evening.slash(name, command, **options)
    await den.member("ann").autocomplete(den.channel, "guts start", "game", "")
    await den.member("ann").autocomplete(den.channel, "account settings", "language", "")
    for name, command in ("admin", "guts-admin season"), ("bob", "account delete"):
        for answer in "no", "yes":
            await evening.slash(name, command)
            await evening.press(name, answer)
    await evening.slash("ann", "leaderboard", season=1)
    await evening.slash("admin", "guts-admin reset")
    await evening.press("admin", "yes")
    await evening.slash("ann", "guts start", thread=True)

    commands = {
        command.qualified_name for command in den.bot.tree.walk_commands() if hasattr(command, "callback")
    }
    assert evening.commands == commands
    described = [part for command in await as_sent(den.bot.tree) for part in within(command)]
    descriptions = [
        part.get("description_localizations", {}).get(PSEUDO, part["description"])
        for part in described
        if "description" in part
    ]
    assert [text for text in descriptions if english_in(text)] == []
