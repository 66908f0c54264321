"""Who won, who pays and why, in words and a picture."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from bot.game.cards import RANK_NAMES, face, high_first, rank_face
from bot.game.ranking import describe, stand_ins, strength
from bot.game.rules import POINTS_TO_WIN, Rules
from bot.game.state import HOUSE, Line, Result
from bot.ui.pictures import ShownHand, draw_showdown
from bot.ui.rules import HOUSE_NAMES
from bot.ui.screen import Picture
from bot.ui.text import cards, lines, listed, literal, signed

MOST_IN_FULL = 4  # with more hands than this, the losers' are in small print


def name_in(names: Mapping[int, str], player: int) -> str:
    return literal(names.get(player, "Somebody"))


@dataclass(frozen=True, slots=True)
class Story:
    """One result, as told to whoever it was filtered for."""

    result: Result
    rules: Rules
    names: Mapping[int, str]

    def _plain_name(self, player: int) -> str:
        return (
            HOUSE_NAMES.get(self.rules.house, "") if player == HOUSE else self.names.get(player, "Somebody")
        )

    def _name(self, line: Line) -> str:
        return literal(self._plain_name(line.player))

    def headline(self) -> str:
        result = self.result
        winners = [line for line in result.lines if line.won]
        who, won = listed(map(self._name, winners)), sum(line.won for line in winners)
        staying = listed(self._name(line) for line in result.lines if line.choice == "in")
        match result.outcome:
            case "nobody":
                return "Nobody is In"
            case "weenie":
                weenies = [self._name(line) for line in result.lines if line.paid]
                return f"{listed(weenies)} {'is the weenie' if len(weenies) == 1 else 'are the weenies'}"
            case "house":
                return f"{self._plain_name(HOUSE)} wins"
            case "killed":
                return "Every player's hand is killed"
            case "point":
                return f"{staying} scores a point"
            case "game":
                return f"{who} has {POINTS_TO_WIN} points and takes {won:,}"
        if not winners:
            return f"{staying} is In alone" if result.outcome == "alone" else "It's a tie"
        if len(winners) > 3:
            return f"{len(winners)} players share {won:,}"
        return f"{who} wins {won:,}" if len(winners) == 1 else f"{who} share {won:,}"

    def _why(self) -> str | None:
        result = self.result
        if result.outcome == "alone" and self.rules.for_points:
            return "No point: a point takes a stack that covers the match."
        if result.outcome == "alone":
            return "Everybody else folded." if self.rules.blind else "In alone, so the cards stay hidden."
        if result.outcome == "weenie":
            return "Nobody was In, so the best hand pays."
        if result.outcome == "showdown" and result.private and not any(line.cards for line in result.lines):
            return "Only those who were In see the cards."
        if result.outcome == "showdown" and self.rules.wins != "high":
            return "The worst hand wins." if self.rules.wins == "low" else "The best and worst hands share."
        if result.outcome == "showdown" and any(line.hidden and not line.killed for line in result.lines):
            return "The only hand left alive wins unseen."
        house = [self._strength(line) for line in result.lines if line.player == HOUSE]
        if any(line.won and self._strength(line) in house for line in result.lines):
            return "A tie with the extra hand goes to the player."
        return None

    def _strength(self, line: Line) -> int:
        whole = line.cards and not line.hidden
        return strength(line.cards, self.result.ranking, self.result.wild) if whole else -1

    def _told(self) -> list[Line]:
        """The lines with something to tell, winners first."""
        told = (line for line in self.result.lines if line.choice == "in" or line.cards)
        return sorted(
            told, key=lambda line: (not line.won, line.choice == "out", line.killed, -self._strength(line))
        )

    def _label(self, line: Line) -> str:
        if line.killed and self.rules.killer:
            return f"killed by a {RANK_NAMES[self.rules.killer]}"
        if line.hidden:
            return "survives"
        if self.rules.blind and line.choice == "out":
            return "folded"
        return describe(line.cards, self.result.ranking, self.result.wild) if line.cards else ""

    def _notes(self, line: Line) -> list[str]:
        result, notes = self.result, []
        if line.cards and not line.hidden:
            notes += [
                f"wild {cards([card])} as {rank_face(rank)}"
                for card, rank in stand_ins(line.cards, result.ranking, result.wild)
            ]
            alike = (other for other in self._told() if self._label(other) == self._label(line))
            if line.choice == "in" and any(self._strength(other) > self._strength(line) for other in alike):
                notes.append("lower kicker")
        if line.cover is not None and self.rules.blind:
            notes.append("all in")
        elif line.cover is not None:
            notes.append(f"short stack: played for {line.cover:,} of the {result.match:,}")
        return notes

    def _row(self, line: Line, *, small: bool) -> str:
        chips = [f"wins **{line.won:,}**"] * bool(line.won) + [f"pays **{line.paid:,}**"] * bool(line.paid)
        who = " ".join(filter(None, [f"**{self._name(line)}**", ", ".join(chips)]))
        hand = " ".join(filter(None, [cards(high_first(line.cards)), self._label(line)]))
        row = f"{who} · {hand}" if hand else who if chips else f"{who} was In"
        notes = ", ".join(self._notes(line))
        return lines(f"{'🏆 ' if line.won else '-# ' * small}{row}", notes and f"-# {notes}")

    def details(self) -> list[str]:
        told = self._told()
        rows = [self._row(line, small=len(told) > MOST_IN_FULL) for line in told]
        if self.result.outcome in ("alone", "point", "game") and len(told) == 1 and not self._notes(told[0]):
            rows = [f"In: **{self._name(told[0])}**"]  # the headline has said the rest
        out = [
            self._name(line) + " (timed out)" * line.timed_out
            for line in self.result.lines
            if line not in told
        ]
        return list(filter(None, [self._why(), *rows, f"Out: {', '.join(out)}" if out else None]))

    def picture(self, four_colour: bool = False) -> Picture | None:
        shown = [line for line in self._told() if line.cards]
        if not shown:
            return None
        wins = {line.player for line in shown if line.won} or (
            {HOUSE} if self.result.outcome == "house" else set()
        )
        hands = tuple(
            ShownHand(
                self._plain_name(line.player),
                f"Player {at}",
                high_first(line.cards),
                self._label(line),
                signed(line.won - line.paid) if line.won or line.paid else "",
                "win" if line.player in wins else "lose" if line.paid or line.killed else "plain",
                line.hidden,
            )
            for at, line in enumerate(shown, 1)
        )
        wild = self.result.wild
        return Picture("showdown.png", alt_text(hands), partial(draw_showdown, hands, wild, four_colour))


def alt_text(hands: tuple[ShownHand, ...]) -> str:
    return "; ".join(
        " ".join([f"{hand.name}:", *map(face, hand.cards), hand.label]).strip() for hand in hands
    )
