"""What a failure to show a table means: how long to wait, when to give up, and what to tell the players."""

from dataclasses import dataclass

from bot.game.words import laid_out, msg

LONGEST_WAIT_SECONDS = 30
GIVE_UP_SECONDS = 600
MOST_BAD_REQUESTS = 3  # one may be the message's fault, but the next scene's will be no better
UNKNOWN_CHANNEL, UNKNOWN_MESSAGE = 10003, 10008
_CANNOT_EDIT = (UNKNOWN_MESSAGE, 50083, 30046)  # deleted, in an archived thread, too old
_CAUSES = {
    50001: msg("I can't get into this channel. If it is a private thread, mention me in it to add me."),
    50013: msg("I'm not allowed to post in this channel. Ask an admin to let me view it and send messages."),
    50083: msg("This thread is archived, so I can't post in it."),
    160005: msg("This thread is locked, so I can't post in it."),
    200000: msg(
        "This server's AutoMod blocks the table's message. Ask an admin to exempt me from its rules."
    ),
}


@dataclass(frozen=True, slots=True)
class Failure:
    """One that was not Discord's answer, such as a dropped connection, counts as a 500."""

    status: int
    code: int

    @classmethod
    def of(cls, error: Exception) -> "Failure":
        return cls(getattr(error, "status", 500), getattr(error, "code", 0))

    @property
    def is_passing(self) -> bool:
        return self.status >= 500

    @property
    def rules_out_edits(self) -> bool:
        return self.code in _CANNOT_EDIT

    @property
    def cause(self) -> str:
        if self.is_passing:
            return msg("I couldn't post here for too long.")
        unknown = msg("Discord refuses the table's message, with error {code}.", code=str(self.code))
        return _CAUSES.get(self.code, unknown)

    @property
    def closing_notice(self) -> str:
        """For the panels, which reach the players when the channel does not."""
        outcome = msg("The table has closed, and every stack is returned.")
        return laid_out("⚠️ {cause} {outcome}", cause=self.cause, outcome=outcome)


@dataclass(frozen=True, slots=True)
class Streak:
    """The failures since a table was last shown."""

    failures: tuple[Failure, ...] = ()
    since: float = 0

    def __len__(self) -> int:
        return len(self.failures)

    def after(self, failure: Failure, now: float) -> "Streak":
        return Streak((*self.failures, failure), self.since if self.failures else now)

    def count(self, status: int) -> int:
        return sum(failure.status == status for failure in self.failures)

    def is_final(self, now: float, *, ever_shown: bool) -> bool:
        """Whether to close the table. One in play waits for a lost permission, which an admin can mend."""
        latest = self.failures[-1]
        if latest.code == UNKNOWN_CHANNEL or now - self.since >= GIVE_UP_SECONDS:
            return True
        if not ever_shown:
            return latest.status in (400, 403)
        return self.count(400) >= MOST_BAD_REQUESTS


def seconds_before_retry(tries: int) -> float:
    return float(min(2 ** (tries - 1), LONGEST_WAIT_SECONDS))
