"""Who won, who pays and why, in words and a picture."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, partial

from bot.game.cards import RANK_NAMES, Cards, face
from bot.game.names import HOUSE_NAMES, RESERVED, SOMEBODY, Names, as_names
from bot.game.ranking import Ranking, named_for, wild_rank
from bot.game.rules import Rules
from bot.game.state import HOUSE, Line, Result
from bot.game.view import View
from bot.ui.hand_names import community_label, community_line, hand_name, in_order
from bot.ui.language import current, spoken, tr, tr_as, tr_plural, translate
from bot.ui.legs import calls_them_legs
from bot.ui.pictures import ShownHand, draw_showdown, wild_mark
from bot.ui.reasons import explain, explain_line, is_spared, standing_of
from bot.ui.rulebook.hands import wild_notes
from bot.ui.screen import Picture
from bot.ui.text import cards, commas, lines, listed, literal, signed

MOST_IN_FULL = 4  # with more hands than this, the losers' are in small print


@cache
def _reserved_in(language: str) -> tuple[str, ...]:
    return tuple(spoken(language, translate, name) for name in RESERVED)


def names_for_reader(names: Mapping[int, str]) -> Names:
    return as_names(names).reserving(_reserved_in(current()))


def name_in(names: Mapping[int, str], player: int) -> str:
    return literal(translate(names_for_reader(names).get(player, SOMEBODY)))


def shown_hand(names: Mapping[int, str], player: int, held: Cards, ranking: Ranking = "plain") -> ShownHand:
    """A seat in a picture, with only a name and cards."""
    called = names_for_reader(names)
    name, drawn = translate(called.get(player, SOMEBODY)), translate(called.drawn(player))
    return ShownHand(name, translate(SOMEBODY), in_order(held, ranking), "", "", "plain", drawn=drawn)


def played_by(view: View, result: Result) -> Rules:
    """The table may have changed its game since."""
    return result.rules or view.rules


@dataclass(frozen=True, slots=True)
class Story:
    """One result, as told to whoever it was filtered for."""

    result: Result
    rules: Rules
    names: Mapping[int, str]
    in_tournament: bool = False

    def _plain_name(self, player: int) -> str:
        if player == HOUSE:
            return translate(HOUSE_NAMES.get(self.rules.house, ""))
        return translate(names_for_reader(self.names).get(player, SOMEBODY))

    def _drawn_name(self, player: int) -> str:
        return (
            self._plain_name(HOUSE)
            if player == HOUSE
            else translate(names_for_reader(self.names).drawn(player))
        )

    def _name(self, line: Line) -> str:
        return literal(self._plain_name(line.player))

    def _names(self, named: Iterable[Line]) -> str:
        return listed(map(self._name, named))

    def _cards(self, line: Line) -> Cards:
        return in_order(line.cards, self.result.ranking)

    def _whole(self, line: Line) -> Cards:
        return line.cards + self.result.community

    def headline(self) -> str:
        result = self.result
        winners = [line for line in result.lines if line.won]
        staying = [line for line in result.lines if line.choice == "in" and line.player != HOUSE]
        alive = [line for line in staying if not line.killed]
        match result.outcome:
            case "nobody":
                return tr("Nobody is In")
            case "weenie":
                weenies = [line for line in result.lines if line.paid]
                return tr_plural(
                    "{names} is the weenie",
                    "{names} are the weenies",
                    len(weenies),
                    names=self._names(weenies),
                )
            case "house":
                # Translators: the name is "The ghost" or "The deck".
                return tr("{name} wins", name=self._plain_name(HOUSE))
            case "killed":
                return tr("Every player's hand is killed")
            case "unqualified":
                return tr("{name} doesn't qualify", name=self._names(staying))
            case "point" if calls_them_legs(self.rules):
                return tr("{name} earns a leg", name=self._names(staying))
            case "game" if calls_them_legs(self.rules):
                return tr(
                    "{name} earns the last leg and takes {amount}",
                    name=self._names(winners),
                    amount=result.pot,
                )
            case "point":
                return tr("{name} scores a point", name=self._names(staying))
            case "game":
                return tr_plural(
                    "{name} has {count} point and takes {amount}",
                    "{name} has {count} points and takes {amount}",
                    self.rules.points_to_win,
                    name=self._names(winners),
                    amount=sum(line.won for line in winners),
                )
            case "alone" if not winners:
                return tr("{name} is In alone", name=self._names(staying))
            case "showdown" if not winners and len(alive) == 1:
                return tr("{name} survives", name=self._names(alive))
        return self._winnings(winners) if winners else tr("It's a tie")

    def _winnings(self, winners: list[Line]) -> str:
        won = sum(line.won for line in winners)
        if len({line.cover for line in winners}) > 1:  # they did not play for the same chips
            if len(winners) > 2:
                return tr_plural(
                    "{count} player wins part of {amount}",
                    "{count} players win parts of {amount}",
                    len(winners),
                    amount=won,
                )
            first, second = sorted(winners, key=lambda line: -line.won)
            return tr(
                "{name} wins {amount} and {other} wins {other_amount}",
                name=self._name(first),
                amount=first.won,
                other=self._name(second),
                other_amount=second.won,
            )
        if len(winners) > 3:
            return tr_plural(
                "{count} player takes {amount}", "{count} players share {amount}", len(winners), amount=won
            )
        if len(winners) > 1:
            return tr("{names} share {amount}", names=self._names(winners), amount=won)
        return tr("{name} wins {amount}", name=self._names(winners), amount=won)

    def _standing(self, line: Line) -> int:
        return standing_of(self.result, self.rules, line)

    def _told(self) -> list[Line]:
        """The lines with something to tell, winners first."""
        told = (line for line in self.result.lines if line.choice == "in" or line.cards)
        return sorted(
            told, key=lambda line: (not line.won, line.choice == "out", line.killed, -self._standing(line))
        )

    def _has_folded(self, line: Line) -> bool:
        return self.rules.traits.folding and line.choice == "out"

    def _label(self, line: Line) -> str:
        if line.killed and self.rules.killer:
            # Translators: said of a hand. The rank is a word such as "seven".
            return tr("killed by a {rank}", rank=RANK_NAMES[self.rules.killer])
        if line.hidden:
            return tr_as("hand", "survives")
        if self._has_folded(line):
            return tr_as("hand", "folded")
        return (
            hand_name(self._whole(line), self.result.ranking, self.result.wild, self.rules)
            if line.cards
            else ""
        )

    def _lost_on_kicker(self, line: Line) -> bool:
        """Whether a better hand goes by the same name."""
        result = self.result
        if line.choice != "in" and result.outcome not in ("weenie", "best-out"):
            return False
        named = {
            other: named_for(self._whole(other), result.ranking, result.wild)
            for other in result.lines
            if other.cards and not (other.hidden or other.killed or self._has_folded(other))
        }
        alike = (other for other in named if named[other] == named.get(line))
        return any(self._standing(other) > self._standing(line) for other in alike)

    def _notes(self, line: Line) -> list[str]:
        result, notes = self.result, []
        if line.cards and not line.hidden:
            notes += wild_notes(self._whole(line), result.ranking, result.wild)
            if self._lost_on_kicker(line):
                notes.append(tr("higher kicker") if self.rules.wins == "low" else tr("lower kicker"))
        return notes + explain_line(result, self.rules, line)

    def _fate(self, line: Line) -> str | None:
        name = self._name(line)
        if line.won and line.paid:
            return tr("**{name}** wins **{won}**, pays **{paid}**", name=name, won=line.won, paid=line.paid)
        if line.won:
            return tr("**{name}** wins **{amount}**", name=name, amount=line.won)
        if line.paid:
            return tr("**{name}** pays **{amount}**", name=name, amount=line.paid)
        if is_spared(self.result, self.rules, line):
            return tr("**{name}** is spared", name=name)
        return None

    def _row(self, line: Line, *, small: bool) -> str:
        name, fate = self._name(line), self._fate(line)
        if hand := " ".join(filter(None, [cards(self._cards(line)), self._label(line)])):
            row = " · ".join([fate or f"**{name}**", hand])
        else:
            row = fate or tr("**{name}** was In", name=name)
        lead = "🏆 " if line.won else "-# " if small else ""
        notes = commas(self._notes(line))
        return lines(lead + row, notes and f"-# {notes}")

    def _name_of_out(self, line: Line) -> str:
        name = self._name(line)
        if line.timed_out and self.in_tournament:
            return tr("{name} (absent)", name=name)
        return tr("{name} (timed out)", name=name) if line.timed_out else name

    def details(self) -> list[str]:
        told = self._told()
        shown = any(line.cards for line in told)
        if self.result.outcome in ("alone", "point", "game") and not shown and not self._notes(told[0]):
            rows = [tr("In: **{name}**", name=self._name(told[0]))]  # the headline has said the rest
        else:
            rows = [self._row(line, small=len(told) > MOST_IN_FULL) for line in told]
        if out := [self._name_of_out(line) for line in self.result.lines if line not in told]:
            rows.append(tr_plural("Out: {names}", "Out: {names}", len(out), names=commas(out)))
        community = community_line(self.result.community) if shown else None
        return [*explain(self.result, self.rules), *filter(None, [community]), *rows]

    def _wins(self, line: Line) -> bool:
        if line.player == HOUSE:
            return self.result.outcome == "house"
        return line.won > 0 or (line.choice == "in" and self.result.outcome == "point")

    def picture(self, four_colour: bool = False) -> Picture | None:
        shown = [line for line in self._told() if line.cards]
        if not shown:
            return None
        wild, community = self.result.wild, self.result.community
        hands = tuple(
            ShownHand(
                self._plain_name(line.player),
                translate(SOMEBODY),
                self._cards(line),
                self._label(line),
                signed(line.won - line.paid) if line.won or line.paid else "",
                "win" if self._wins(line) else "lose" if line.paid or line.killed else "plain",
                line.hidden,
                self._drawn_name(line.player),
                wild_rank(line.cards, wild),
            )
            for line in shown
        )
        draw = partial(
            draw_showdown, hands, wild, four_colour, wild_mark(wild), community, community_label(community)
        )
        return Picture("showdown.png", with_community(alt_text(hands), community), draw)


def alt_text(hands: tuple[ShownHand, ...]) -> str:
    return "; ".join(
        " ".join([f"{hand.name}:", *map(face, hand.cards), hand.label]).strip() for hand in hands
    )


def with_community(alt: str, community: Cards) -> str:
    """The alt text of a picture that has these at the top."""
    if not community:
        return alt
    shared = " ".join([f"{community_label(community)}:", *map(face, community)])
    return f"{shared}; {alt}" if alt else shared


def story_at(view: View, result: Result) -> Story:
    return Story(result, played_by(view, result), view.names, view.tournament is not None)
