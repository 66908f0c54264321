from dataclasses import replace

import pytest

from bot.delivery.limiter import Urgency
from bot.delivery.next_action import Action, Progress, can_be_reused, next_action
from bot.delivery.notes import Notes
from bot.game.cards import DECK
from bot.game.engine import apply
from bot.game.moves import Move, Outside
from bot.game.proof import Cut
from bot.game.rules import Rules, Stakes
from bot.game.state import Audit, Table
from bot.game.view import view

POSTED_AT = 1000
UPDATE, SHRINK = Action("update", Urgency.COSMETIC), Action("shrink", Urgency.COSMETIC)


def after(table, *moves):
    outside = Outside(0, dict.fromkeys(range(1, 5), 5000), lambda: DECK, lambda places: 0)
    for move in moves:
        table = apply(table, move, outside).table
    return table


LOBBY = after(
    Table(1, 1, Rules(), Stakes(10, 1000, 45, 8), 0), *(Move("join", p, text=f"P{p}") for p in range(1, 5))
)
HAND = after(LOBBY, Move("deal", 1))
RESULT = after(HAND, *(Move("out", player) for player in range(1, 5)))
NEXT_HAND = after(RESULT, Move("time"))
CLOSED = after(HAND, Move("abandon"))


def decide(table, shown, *, minutes=1, untimed=False, out_of_view=False, notes=None, **progress):
    """With `shown` on a message that was posted so many minutes ago."""
    usual = {"scene": shown.scene, "message_id": 7, "posted_at": POSTED_AT, "reusable": True}
    return next_action(
        view(table),
        Notes(**usual | (notes or {})),
        replace(Progress(view(shown)), **progress),
        now=POSTED_AT + 60 * minutes,
        untimed=untimed,
        cards_out_of_view=out_of_view,
    )


def test_a_new_scene_moves_when_its_panels_can_and_otherwise_stays():
    assert decide(RESULT, HAND, panels_reserved=True) == Action("post", Urgency.REVEAL)
    assert decide(RESULT, HAND) == Action("replace", Urgency.REVEAL)
    assert decide(NEXT_HAND, RESULT, panels_reserved=True) == Action("post", Urgency.DEAL)
    assert decide(NEXT_HAND, RESULT) == Action("replace", Urgency.DEAL)


@pytest.mark.parametrize(
    "reason", [{"notes": {"reusable": False}}, {"minutes": 46}, {"lost": True}, {"asked_for": True}], ids=str
)
def test_a_deal_moves_without_its_panels_when_it_must(reason):
    assert decide(NEXT_HAND, RESULT, **reason).do == "post"


def test_an_ageing_table_moves_at_a_deal_if_it_can_and_never_edits_in_its_last_minutes():
    assert decide(RESULT, HAND, minutes=46).do == "replace"
    assert decide(RESULT, HAND, minutes=51).do == "post"
    assert decide(HAND, HAND, minutes=51, untimed=True).do == "post"


def test_only_a_message_with_panels_under_it_and_no_commitment_is_reused():
    audited = replace(LOBBY, audit=Audit("5e" * 32))
    reusable = [can_be_reused(view(table)) for table in (LOBBY, HAND, audited, RESULT, CLOSED)]
    assert reusable == [True, True, False, False, False]


def test_a_message_moves_on_once_its_cuts_would_not_fit():
    def with_cuts(count):
        return replace(RESULT, audit=Audit("5e" * 32, 7, (Cut("_" * 60, 1),) * count, (1,) * count))

    assert [decide(with_cuts(count), HAND).do for count in (5, 40)] == ["replace", "post"]


def test_nothing_else_is_decided_while_a_post_is_under_way():
    assert decide(NEXT_HAND, HAND, posting=True) is None


def test_the_summary_is_posted_and_then_the_table_retires():
    assert decide(CLOSED, HAND).do == "post"
    assert decide(CLOSED, CLOSED).do == "retire"


def test_an_audited_lobby_is_sealed_once():
    unsealed, sealed = (replace(LOBBY, audit=Audit("5e" * 32, lobby_id)) for lobby_id in (0, 7))
    assert (decide(unsealed, unsealed), decide(sealed, sealed)) == (Action("seal"), None)


def test_a_timer_waits_for_its_deadline_to_be_shown_but_a_pause_has_none_to_show():
    assert decide(HAND, HAND, untimed=True) == Action("update", Urgency.DEAL)
    assert decide(RESULT, RESULT, untimed=True) == Action("start-timer")


def test_a_post_that_followed_a_failure_is_checked_by_an_edit():
    assert decide(RESULT, RESULT, untimed=True, unconfirmed=True).do == "update"


def test_the_last_edit_of_who_is_awaited_is_kept_for_the_last_player():
    one, three = after(HAND, Move("in", 1)), after(HAND, *(Move("in", player) for player in (1, 2, 3)))
    assert [decide(one, HAND, awaited_edits=used) for used in (0, 1)] == [UPDATE, None]
    assert [decide(three, one, awaited_edits=used) for used in (1, 2)] == [UPDATE, None]


def test_news_is_shown_past_that_ration_and_a_stop_or_new_rules_at_once():
    assert decide(after(HAND, Move("stop", 1)), HAND, awaited_edits=2) == Action("update", Urgency.DEAL)
    changed = after(HAND, Move("change", 1, rules=Rules("weenie", nobody_in="weenie")))
    assert decide(changed, HAND, awaited_edits=2) == Action("update", Urgency.DEAL)
    assert decide(replace(HAND, practice=True), HAND, awaited_edits=2) == UPDATE


def test_cards_that_drop_out_of_view_are_worth_one_edit():
    assert decide(HAND, HAND, out_of_view=True) == Action("update", Urgency.DEAL)
    assert decide(HAND, HAND, out_of_view=True, says_my_cards=True) is None


def test_old_messages_shrink_when_nothing_else_is_due():
    waiting = {"to_shrink": [(6, "line")]}
    assert decide(HAND, HAND, notes=waiting) == SHRINK
    assert decide(RESULT, HAND, notes=waiting).do == "replace"
