"""The bank's screens, where time zones and tournaments show in them."""

from bot.bank.boards import MEASURES
from bot.delivery.parcel import MOST_CHARACTERS
from bot.game.chips import MOST_CHIPS
from bot.store.boards import Place, Season
from bot.ui.bank.boards import MOST_ON_A_PODIUM, season_screen
from bot.ui.language import languages, speaking
from tests.bank.club import DAY
from tests.flows.bank.counter import club_of, confirm, open_accounts, skip_days

SETTINGS = "guts-admin settings"


async def entrants(den):
    return [member.id for member in await open_accounts(den, "ann bob cy dee")]


async def test_today_follows_the_servers_time_zone_and_says_so(den):
    ann, bob, *_ = await entrants(den)
    midnight = (int(den.now) // DAY + 1) * DAY
    den.env.backend.advance_clock(midnight - 1_800 - den.now)
    await club_of(den).play(ann, bob)
    den.env.backend.advance_clock(3_600)
    await club_of(den).play(ann, bob)

    text = await den.say("bob", "leaderboard", by="profit", period="today")
    assert f"Since <t:{midnight}:f> (midnight, `UTC`)\n🥇 **+10** · Ann" in text
    assert "Time zone: **`America/Bogota`**" in await den.say("admin", SETTINGS, timezone="bogotá")
    text = await den.say("bob", "leaderboard", by="profit", period="today")
    assert f"Since <t:{midnight - 19 * 3_600}:f> (midnight, `America/Bogota`)\n🥇 **+20** · Ann" in text
    assert "Rank **2** of 2: Bob" in text


async def test_a_mistyped_zone_gets_the_nearest_names_and_changes_nothing(den):
    usual = await den.say("admin", SETTINGS)
    assert "Did you mean `Europe/Madrid`" in await den.say("admin", SETTINGS, timezone="Madird", gifts=False)
    assert await den.say("admin", SETTINGS) == usual
    choices = await den.member("admin").autocomplete(den.channel, SETTINGS, "timezone", "new y")
    assert [choice["value"] for choice in choices] == ["America/New_York"]


async def test_last_month_is_a_board_that_nobody_can_still_join(den):
    ann, bob, *_ = await entrants(den)
    await club_of(den).play(ann, bob)
    assert "Nobody is on this board." in await den.say("cy", "leaderboard", period="last-month")
    month = den.env.now().month
    while den.env.now().month == month:
        skip_days(den, 1)
    await club_of(den).play(bob, ann, amount=500)
    text = await den.say("cy", "leaderboard", period="last-month")
    assert "### Chips gained, last month" in text
    assert "(midnight, `UTC`)\n🥇 **+10** · Ann" in text
    assert "Not on this board: Cy" in text


async def test_fees_and_prizes_show_in_the_balance_and_the_statement(den):
    ann, bob, *_ = await entrants(den)
    cup = await club_of(den).tournament(ann, bob)
    await cup.withdraw(ann)
    await cup.enter(ann)
    assert "Wallet: 4,900\nAt tables: 0\nEntry fees held: 100\nTotal: 5,000" in await den.say(
        "ann", "chips balance"
    )
    assert "is not over" in await confirm(den, "ann", "account delete", "Delete for good")
    await cup.finish(ann, bob)
    text = await den.say("ann", "chips statement")
    assert [line for line in text.splitlines() if "Friday" in line] == [
        "**+200** Tournament prize: “Friday”",
        "**−100** Tournament entry fee: “Friday”",
        "**+100** Entry fee returned: “Friday”",
        "**−100** Tournament entry fee: “Friday”",
    ]


async def test_points_make_a_champion_and_trophies(den):
    order = await entrants(den)
    await (await club_of(den).tournament(*order)).finish(*order)
    for period in "all", "season", "month", "week", "today":
        assert "🥇 **4** · Ann\n🥈 **3** · Bob" in await den.say(
            "cy", "leaderboard", by="points", period=period
        )
    await confirm(den, "admin", "guts-admin season", "End season 1")
    assert "🏆 Champion: **Ann**\n### League points\n🥇 **4** · Ann" in den.latest
    text = await den.say("ann", "stats")
    assert "Profit **+300**, tournaments included" in text
    assert "🏆 Champion of **1** season\n🥇 **1**\nTournaments played **1**\nLeague points **4**" in text

    ann, bob, *rest = order
    for pair in (ann, bob), (bob, ann):
        await (await club_of(den).tournament(*order)).finish(*pair, *rest)
    await confirm(den, "admin", "guts-admin season", "End season 2")
    assert "Joint champions: **Ann and Bob**" in den.latest
    await club_of(den).play(bob, ann)
    text = await den.say("bob", "stats")
    assert "Hands outside tournaments **1**" in text
    assert "🥇 **1** · 🥈 **2**" in text


def test_the_fullest_podiums_fit_in_a_message():
    def podium(value):
        return [Place(1 if at < 4 else 3, at, "_" * 32, value) for at in range(MOST_ON_A_PODIUM + 1)]

    podiums = {by: podium(99_999 if by in ("hands", "wins", "points") else MOST_CHIPS) for by in MEASURES}
    season = Season(100, 2_000_000_000, True, podiums, dict.fromkeys(MEASURES, 10_000))
    for language in languages():
        with speaking(language):
            screen = season_screen(season, 100, just_ended=True, asker=MOST_ON_A_PODIUM)
        assert len(screen.text + screen.footer) <= MOST_CHARACTERS
