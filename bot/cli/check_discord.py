"""The part of `guts check` that asks Discord. It stays off the gateway, so it spends no login."""

import asyncio
import logging
from collections.abc import AsyncIterator
from typing import Any

import discord

from bot.cli.findings import BROKEN, FINE, NOTE, TROUBLE, Finding
from bot.cli.logs import printable
from bot.cli.run import BAD_TOKEN, UNREACHABLE, unreachable
from bot.client import invite_link
from bot.config import Settings, require_token
from bot.delivery.permissions import PERMISSIONS
from bot.game.words import count
from bot.ui.text import listed

ANSWER_SECONDS = 20
SERVERS_A_PAGE = 200
_PORTAL = "In https://discord.com/developers/applications"


async def ask_discord(settings: Settings) -> AsyncIterator[Finding]:
    logging.getLogger("discord").addHandler(logging.NullHandler())  # its warnings are about running a bot
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        try:
            await asyncio.wait_for(client.login(require_token(settings)), ANSWER_SECONDS)
            yield Finding(FINE, f"Discord accepts the token, which is for {printable(str(client.user))}.")
            assert client.application
            for finding in _application(client.application):
                yield finding
            for finding in _permissions(await _servers(client), invite_link(client.application.id)):
                yield finding
        except discord.LoginFailure:
            yield Finding(BROKEN, BAD_TOKEN)
        except UNREACHABLE as error:
            yield Finding(TROUBLE, unreachable(error))


def _application(application: discord.AppInfo) -> list[Finding]:
    findings = []
    if application.interactions_endpoint_url:
        mend = f"{_PORTAL}, open General Information and clear Interactions Endpoint URL."
        findings.append(Finding(TROUBLE, f"Discord sends commands and clicks to another address. {mend}"))
    if application.bot_require_code_grant:
        mend = f"{_PORTAL}, open Bot and turn off Requires OAuth2 Code Grant."
        findings.append(Finding(TROUBLE, f"The invite link will not work. {mend}"))
    return findings


async def _servers(client: discord.Client) -> list[Any]:
    """As Discord sends them, since discord.py's own objects drop the bot's permissions."""
    servers: list[Any] = []
    while True:
        asking = client.http.get_guilds(SERVERS_A_PAGE, after=servers[-1]["id"] if servers else None)
        page = await asyncio.wait_for(asking, ANSWER_SECONDS)
        servers += page
        if len(page) < SERVERS_A_PAGE:
            return servers


def _permissions(servers: list[Any], link: str) -> list[Finding]:
    if not servers:
        return [Finding(NOTE, f"The bot is in no server yet. Add it to one: {link}")]
    findings = []
    for server in servers:
        held = discord.Permissions(int(server["permissions"]))
        missing = [label for name, label in PERMISSIONS.items() if not getattr(held, name)]
        if missing and not held.administrator:
            text = (
                f"In {printable(server['name'])} the bot lacks {listed(missing)}. An admin there can allow "
                f"that under Server Settings, Roles, or open {link}&guild_id={server['id']}"
            )
            findings.append(Finding(TROUBLE, text))
    if sound := len(servers) - len(findings):
        text = f"The bot has its permissions in {count(sound, 'server')}. A channel can still override them."
        findings.append(Finding(FINE, text))
    return findings
