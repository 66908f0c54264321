"""All the panels of one table, which move under its message together or not at all."""

from collections.abc import Callable

from bot.dealer.live import LiveTable
from bot.delivery.notes import Notes
from bot.delivery.panels import Panel
from bot.delivery.post import Post


class TablePanels:
    def __init__(self, post: Post, live: LiveTable, notes: Notes, on_trouble: Callable[[], None]) -> None:
        """`on_trouble` is called when a panel drops out of view in mid-scene."""
        self._post, self._live, self._notes, self._on_trouble = post, live, notes, on_trouble
        self._panels: dict[int, Panel] = {}
        self._gone: set[int] = set()
        view = live.view()
        if notes.message_id and view.hand:
            for player in view.hand.players:
                if view.is_person(player):
                    self.of(player).assume_left_by_restart()

    def of(self, player: int) -> Panel:
        if player not in self._panels:
            self._panels[player] = Panel(self._post, self._live, player, self._notes, self._on_trouble)
        return self._panels[player]

    def refresh(self) -> None:
        """A leaver's is kept until the next time, since the answer to their click is still to come."""
        view = self._live.view()
        present = {person.player for person in view.seats} | {waiter.player for waiter in view.line}
        gone_before, self._gone = self._gone, set(self._panels) - present
        for player in gone_before & self._gone:
            del self._panels[player]
        for panel in self._panels.values():
            panel.refresh()

    def tell(self, notice: str) -> None:
        for panel in self._panels.values():
            panel.tell(notice)

    def answer_waiting(self) -> None:
        for panel in self._panels.values():
            panel.answer_waiting()

    def reserve(self) -> bool:
        """Whether there are follow-ups for all who need one, if the table gets a new message."""
        return self._post.panel_budget.reserve(self._live.guild_id, self._live.id, len(self._movable()))

    def move(self) -> None:
        """The table has a new message."""
        above = [panel for panel in self._movable() if not panel.is_under_table]
        allowed = self._post.panel_budget.spend(self._live.guild_id, self._live.id, len(above))
        for panel in above[:allowed]:
            panel.move()
        self.answer_waiting()

    def any_out_of_view(self) -> bool:
        """Whether somebody in the hand has no panel under the table's message that can be kept true."""
        return any(panel is None or not panel.is_in_view for panel in self._playing())

    def any_losing_old_cards(self) -> bool:
        return any(panel and panel.is_losing_old_cards for panel in self._playing())

    def any_left_behind(self, *, moving: bool) -> bool:
        """The same, foreseen for a message that is about to be posted."""
        return not all(
            panel and (panel.is_owed_an_answer or (moving and panel.can_be_reached))
            for panel in self._playing()
        )

    def _movable(self) -> list[Panel]:
        """An answer that is waiting for the table's message comes under it at no cost."""
        return [
            panel
            for player, panel in self._panels.items()
            if panel.can_be_reached and not panel.is_owed_an_answer and self._live.seats(player)
        ]

    def _playing(self) -> list[Panel | None]:
        view = self._live.view()
        holdings = view.hand.holdings if view.hand and view.phase == "hand" else ()
        return [self._panels.get(h.player) for h in holdings if view.is_person(h.player) and not h.gone]
