class Refusal(Exception):
    """Something a person asked for cannot be done. The message is a sentence written for them."""

    @property
    def message(self) -> str:
        """For `translate`. `str()` gives the English."""
        return self.args[0] if self.args and isinstance(self.args[0], str) else str(self)


class TooFewChips(Refusal):
    """Their wallet is short. Only the bank knows how they can get more, so the message does not say."""


class NoRoom(Refusal):
    """The table can take nobody more, even in its line."""
