"""A tournament in the simulated server, played through its buttons."""

from bot.game.cards import DECK
from tests.flows.den import labels, said, text_of

SIX = "ann bob cy dee eli fay"
SHORT = {"seats": 4, "rounds": 2, "hands": 1}  # two tables, for six


def public(place):
    return [message for message in place.history() if not message.flags.ephemeral]


class Cup:
    def __init__(self, den):
        self.den = den

    async def create(self, entrants="", host="admin", **options):
        answer = await self.den.say(host, "tournament create", **options)
        for name in entrants.split():
            await self.den.click(name, "Enter")
        return answer

    async def begin(self, entrants=SIX, **options):
        await self.create(entrants, **options)
        await self.den.click("admin", "Start")

    @property
    def live(self):
        return next(iter(self.den.bot.tournaments.unfinished()), None)

    @property
    def threads(self):
        return list(self.den.channel.threads)

    def table(self, name):
        return self.live.table_of(self.den.member(name).id)

    def thread(self, name):
        return next(thread for thread in self.threads if thread.id == self.table(name).channel_id)

    def seated_with(self, name):
        return [
            self.den._name(player) for player in self.live.state.table_of(self.den.member(name).id).players
        ]

    def panel_in(self, thread, name):
        return [m for m in thread.history(viewer=self.den.member(name)) if m.flags.ephemeral][-1]

    def posted(self, words, place=None):
        """The public messages that say this."""
        return [text_of(m) for m in public(place or self.den.channel) if words in text_of(m)]

    def pinged(self, words):
        """Whom each message that says this was allowed to ping."""
        sent = (request.json or {} for request in self.den.env.http_requests if request.method == "POST")
        return [
            [self.den._name(int(user)) for user in body["allowed_mentions"]["users"]]
            for body in sent
            if words in (body.get("content") or "")
        ]

    async def click(self, name, label, thread=None):
        """On the newest public message of the thread, which is their own unless another is given."""
        message = next(m for m in reversed(public(thread or self.thread(name))) if label in labels(m))
        return said(await self.den.click(name, label, message))

    async def answer(self, name, label, place=None):
        """On their latest private message there."""
        place = place or self.den.channel
        await self.den.click(name, label, self.panel_in(place, name))
        return text_of(self.panel_in(place, name))

    async def take_seats(self, names=SIX):
        for name in names.split():
            await self.click(name, "Take your seat")

    async def play_table(self, winner, *losers):
        """Seats everybody at the winner's table, and plays a hand that only those named are In for."""
        players = self.seated_with(winner)
        self.favour(winner, players)
        await self.take_seats(" ".join(players))
        for name in players:
            await self.click(name, "In" if name in (winner, *losers) else "Out")

    def favour(self, winner, players):
        """Aces for one player, in a hand that is dealt to them in this order."""
        spare = (card for card in DECK if card[0] != "A")
        dealt = [ace if name == winner else next(spare) for ace in ("As", "Ah") for name in players]
        self.den._deck = (*dealt, *(card for card in DECK if card not in dealt))

    async def until(self, condition, most=900, step=5):
        for _ in range(most // step):
            if condition():
                return
            await self.den.wait(step)
        raise AssertionError(self.den.latest)

    async def finish(self):
        await self.until(lambda: self.live is None)

    async def wallets(self, names=SIX):
        return [await self.den.wallet(name) for name in names.split()]
