"""What an audit can find wrong. Measures and periods are shown as they are stored."""

from bot.game.words import Message, Value, msg, msg_as


def _figure(number: int | None) -> Value:
    # Translators: stands in the audit's findings where a number has no record at all.
    return msg_as("audit", "nothing") if number is None else int(number)  # PostgreSQL sums to a Decimal


def in_server(guild_id: int, finding: Message) -> Message:
    # Translators: {finding} is one of the audit's sentences, which start in lower case for this reason.
    return msg("Server {server}: {finding}", server=str(guild_id), finding=finding)


def balance(table_id: int, user_id: int, kept: int | None, counted: int | None) -> Message:
    figures = {"kept": _figure(kept), "counted": _figure(counted)}
    player, table = str(user_id), str(table_id)
    if table_id and user_id:
        return msg(
            "the stack of {player} at table {table} holds {kept}, but the ledger gives {counted}.",
            player=player,
            table=table,
            **figures,
        )
    if table_id:
        return msg(
            "the pot of table {table} holds {kept}, but the ledger gives {counted}.", table=table, **figures
        )
    if user_id:
        return msg(
            "the wallet of {player} holds {kept}, but the ledger gives {counted}.", player=player, **figures
        )
    return msg("the house holds {kept}, but the ledger gives {counted}.", **figures)


def left_behind(table_id: int) -> Message:
    return msg("table {table} is not open, but has stacks or a pot.", table=str(table_id))


def results(user_id: int, table_id: int, kept: int | None, counted: int | None) -> Message:
    return msg(
        "the results of {player} at table {table} come to {kept}, but the ledger gives {counted}.",
        player=str(user_id),
        table=str(table_id),
        kept=_figure(kept),
        counted=_figure(counted),
    )


def impossible(user_id: int, table_id: int) -> Message:
    return msg(
        "the results of {player} at table {table} cannot have happened.",
        player=str(user_id),
        table=str(table_id),
    )


def winnings(user_id: int, table_id: int, kept: int | None, counted: int | None) -> Message:
    return msg(
        "the winnings of {player} at table {table} come to {kept}, but the ledger gives {counted}.",
        player=str(user_id),
        table=str(table_id),
        kept=_figure(kept),
        counted=_figure(counted),
    )


def placing(user_id: int, tournament_id: int, part: str, kept: int | None, counted: int | None) -> Message:
    return msg(
        "the placing of {player} in tournament {tournament} has {kept} as its `{column}`, "
        "but the ledger gives {counted}.",
        player=str(user_id),
        tournament=str(tournament_id),
        column=part,
        kept=_figure(kept),
        counted=_figure(counted),
    )


def standing(user_id: int, measure: str, period: str, kept: int | None, counted: int | None) -> Message:
    return msg(
        "the standing of {player} in {measure} ({period}) is {kept}, but a recount gives {counted}.",
        player=str(user_id),
        measure=measure,
        period=period,
        kept=_figure(kept),
        counted=_figure(counted),
    )


def listing(user_id: int, present: int | None) -> Message:
    player = str(user_id)
    match present:
        case None:
            return msg("player {player} has standings but no account.", player=player)
        case 0:
            return msg("player {player} has left but is listed.", player=player)
        case 1:
            return msg("player {player} is here but not listed.", player=player)
    return msg("player {player} is wrongly listed.", player=player)


def rank(
    measure: str, period: str, shift: int, bucket: int, kept: int | None, counted: int | None
) -> Message:
    return msg(
        "the rank index of {measure} ({period}), level {level}, bucket {bucket}, counts {kept}, "
        "but the standings give {counted}.",
        measure=measure,
        period=period,
        level=str(shift),
        bucket=str(bucket),
        kept=_figure(kept),
        counted=_figure(counted),
    )


def podium(season: int, user_id: int, measure: str, kept: int | None, counted: int | None) -> Message:
    return msg(
        "the podium of season {season} gives {player} a {measure} of {kept}, "
        "but the standings give {counted}.",
        season=str(season),
        player=str(user_id),
        measure=measure,
        kept=_figure(kept),
        counted=_figure(counted),
    )
