import discord
import pytest

from tests.flows.bank.counter import club_of, confirm, open_accounts
from tests.flows.den import ON_BOTH_DATABASES, said

SETTINGS = "guts-admin settings"


class League:
    """A server whose boss may give the role Champion by hand."""

    def __init__(self, den):
        self.den = den
        bosses = den.guild.create_role(
            "Bosses", permissions=discord.Permissions(manage_guild=True, manage_roles=True)
        )
        self.boss = den.guild.add_member(den.env.create_user("Boss"), roles=[bosses])
        self.role = den.guild.create_role("Champion")

    async def choose(self, **options):
        await self.den.env.settle()
        return said(await self.boss.slash(self.den.channel, SETTINGS, **options))

    async def won_by(self, winner, loser, league=True):
        order = [member.id for member in await open_accounts(self.den, f"{winner} {loser}")]
        tournament = await club_of(self.den).tournament(*order)
        await tournament.finish(*order, league=league)
        await self.update()
        await self.den.bot.store.tournaments.retire(tournament.id)

    async def update(self):
        await self.den.env.settle()
        await self.den.bot.champions.update(self.den.guild.id)

    def holders(self, role=None):
        members = self.den.env.backend.get_guild(self.den.guild.id).members
        wanted = (role or self.role).id
        return [self.den._name(user_id) for user_id, member in members.items() if wanted in member.role_ids]

    def permit(self, role_id, **permissions):
        changes = {"permissions": discord.Permissions(**permissions).value}
        self.den.env.backend.edit_role(self.den.guild.id, role_id, changes)

    @property
    def bots_role(self):
        return self.den.bot.get_guild(self.den.guild.id).me.top_role.id


@pytest.fixture
def league(den):
    return League(den)


@ON_BOTH_DATABASES
async def test_the_role_follows_the_latest_league_winner(den, league):
    await league.won_by("ann", "bob")
    assert f"Champion's role: <@&{league.role.id}>" in await league.choose(champion_role=league.role)
    assert league.holders() == ["ann"]
    await league.won_by("bob", "ann", league=False)
    assert league.holders() == ["ann"]
    await den.restart()
    await league.won_by("cy", "ann")
    assert league.holders() == ["cy"]
    requests = den.bot.limiter.granted
    await league.update()
    assert den.bot.limiter.granted == requests

    crown = den.guild.create_role("Crown")
    await league.choose(champion_role=crown)
    assert (league.holders(), league.holders(crown)) == ([], ["cy"])
    await league.choose(to_default="champion_role")
    assert league.holders(crown) == []


async def test_a_role_that_must_not_be_won_is_refused(den, league):
    moderators = den.guild.create_role("Mods", permissions=discord.Permissions(moderate_members=True))
    tidiers = den.guild.create_role("Tidiers")
    den.guild.create_text_channel(
        "tidy", overwrites={tidiers: discord.PermissionOverwrite(manage_messages=True)}
    )
    for role, cause in (
        (den.guild.default_role, "cannot be everybody's"),
        (den.guild.create_role("An app", managed=True), "an app manages"),
        (moderators, "has moderating powers"),
        (tidiers, "has moderating powers"),
        (den.guild.create_role("High", position=50), "could not give"),
    ):
        assert cause in await league.choose(champion_role=role)
    assert "could not give" in await den.say("admin", SETTINGS, champion_role=league.role)
    assert "Champion's role: **none**" in await league.choose()


async def test_the_bot_says_what_it_lacks(den, league):
    await league.choose(champion_role=league.role)
    den.env.backend.reorder_roles(den.guild.id, [{"id": league.role.id, "position": 50}])
    assert "⚠️ I can give only roles that are below mine" in await league.choose()
    league.permit(league.bots_role, view_channel=True, send_messages=True)
    assert "I need the **Manage Roles**" in await league.choose(champion_role=den.guild.create_role("Crown"))
    den.env.backend.delete_role(den.guild.id, league.role.id)
    assert "⚠️ The champion's role has been deleted" in await league.choose()


async def test_a_role_that_has_gained_powers_is_taken_back_and_not_given(league):
    await league.choose(champion_role=league.role)
    await league.won_by("ann", "bob")
    league.permit(league.role.id, ban_members=True)
    await league.won_by("bob", "ann")
    assert league.holders() == []


async def test_a_move_that_discord_refuses_is_made_later(den, league):
    await league.choose(champion_role=league.role)
    await league.won_by("ann", "bob")
    league.permit(league.bots_role, view_channel=True, send_messages=True)
    await league.won_by("bob", "ann")
    assert league.holders() == ["ann"]
    league.permit(league.bots_role, view_channel=True, send_messages=True, manage_roles=True)
    await league.update()
    assert league.holders() == ["bob"]
    den.guild.remove_member(den.member("bob"))
    await league.won_by("cy", "ann")
    assert [holder.user_id for holder in await den.bot.store.league.holders(den.guild.id)] == [
        den.member("cy").id
    ]


@pytest.mark.parametrize(
    "erasure",
    [("ann", "account delete", "Delete for good"), ("admin", "guts-admin reset", "Erase everything")],
)
async def test_the_role_goes_with_the_record_of_the_win(den, league, erasure):
    await league.choose(champion_role=league.role)
    await league.won_by("ann", "bob")
    await confirm(den, *erasure)
    assert league.holders() == []
    assert await club_of(den).mentions(den.member("ann").id) == set()
