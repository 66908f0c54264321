"""Past hands, and the proofs of audited tables."""

from bot.dealer.archive import Replay
from bot.game.proof import Proof
from bot.game.words import msg_plural
from bot.ui import events, rules
from bot.ui.hand_names import community_line, in_order
from bot.ui.language import tr, tr_as, tr_plural
from bot.ui.results import Story
from bot.ui.routes import HistoryPage
from bot.ui.scenes.audit import proof_file
from bot.ui.scenes.common import last_chance_given
from bot.ui.screen import Button, Screen
from bot.ui.text import cards, lines, signed

MOST_ROUNDS = 3  # of a hand that went round and round with nobody in


def replay_screen(replay: Replay, channel_id: int | None) -> Screen:
    hand, own = replay.hand, replay.hand.holding(replay.viewer)
    stories = [
        Story(result, hand.rules, replay.names, replay.in_tournament)
        for result in hand.results[-MOST_ROUNDS:]
    ]
    about = [f"<#{replay.channel_id}>", f"<t:{replay.at}:f>"]
    if replay.in_tournament:
        about.append(tr("Tournament chips"))
    if hand.results:
        about.append(tr("Pot {pot}", pot=hand.results[0].pot))
    if hand.last:
        about.append(tr("The last hand"))
    text = lines(
        "## " + " · ".join([tr("Hand {number}", number=str(hand.number)), rules.title(hand.rules)]),
        "-# " + " · ".join(about),
        tr("Your cards: {cards}", cards=cards(in_order(own.cards, hand.ranking)))
        if own and own.cards
        else None,
        community_line(hand.community),
        tr("Your net, antes included: **{net}**", net=signed(own.net + replay.share)) if own else None,
        "-# " + tr("That includes your share of the pot that was left: {share}.", share=replay.share)
        if replay.share
        else None,
        events.recent(hand.events, replay.names, 10),
        *(lines(f"### {story.headline()}", *story.details()) for story in stories),
        last_chance_given(hand),
        None if stories else tr("The table closed before this hand was played."),
    )
    turn = tuple(
        Button(label, HistoryPage(channel_id or 0, back).custom_id, enabled=enabled)
        for label, back, enabled in (
            (tr_as("button", "Older"), replay.back + 1, replay.older),
            (tr_as("button", "Newer"), replay.back - 1, replay.back > 0),
        )
    )
    return Screen(text, (turn,), stories[-1].picture() if stories else None, tone="plain")


def verified(proof: Proof) -> Screen:
    # Translators: {cuts} is the message "{count} cuts".
    checked = tr_plural(
        "The {count} deal at table `{table}` came from its secret and {cuts}.",
        "The {count} deals at table `{table}` came from its secret and {cuts}.",
        len(proof.deals),
        table=str(proof.table),
        cuts=msg_plural("{count} cut", "{count} cuts", len(proof.cuts)),
    )
    text = lines(
        f"✅ {checked}",
        tr("Its SHA-256 should be the one in the lobby: `{commitment}`", commitment=proof.commitment),
        "-# "
        + tr("You needn't take my word for it: `guts verify FILE` checks this file on your own computer."),
    )
    return Screen(text, document=proof_file(proof), tone="good")
