"""A Screen as Discord's components and files. Any Message in it is translated for the present reader."""

import asyncio
import hashlib
import io
import logging
from dataclasses import dataclass
from typing import Any

import discord
from discord import ComponentType as Kind
from discord import ui

from bot.ui.language import translate
from bot.ui.screen import Button, Form, Menu, Picture, Row, Screen, Tone

log = logging.getLogger(__name__)

MOST_CHARACTERS = 4000
_STYLES: dict[Tone, discord.ButtonStyle] = {
    "plain": discord.ButtonStyle.secondary,
    "main": discord.ButtonStyle.primary,
    "good": discord.ButtonStyle.success,
    "bad": discord.ButtonStyle.danger,
}
_COLOURS: dict[Tone, int] = {"plain": 0x80848E, "main": 0x5865F2, "good": 0x23A55A, "bad": 0xDA373C}

NO_PINGS = discord.AllowedMentions.none()


class _Components(ui.LayoutView):
    """Given as Discord takes them. discord.py's own items are reference cycles, which a busy bot piles up."""

    def __init__(self, parts: list[dict[str, Any]]) -> None:
        super().__init__(timeout=None)
        self._parts = parts
        self.stop()  # or discord.py would keep it for ever; clicks are routed by custom_id

    def to_components(self) -> list[dict[str, Any]]:
        return self._parts

    def has_components_v2(self) -> bool:
        return any(part["type"] != Kind.action_row.value for part in self._parts)


class _File(discord.File):
    def close(self) -> None:
        super().close()
        vars(self.fp).pop("close", None)  # discord.py leaves the buffer referring to itself


@dataclass(frozen=True, slots=True)
class Parcel:
    view: ui.LayoutView
    files: list[discord.File]

    @property
    def sent(self) -> dict[str, Any]:
        """The arguments of a send."""
        return {"view": self.view, "allowed_mentions": NO_PINGS} | (
            {"files": self.files} if self.files else {}
        )

    @property
    def edited(self) -> dict[str, Any]:
        return {"view": self.view, "attachments": self.files, "allowed_mentions": NO_PINGS}


async def draw(picture: Picture | None) -> discord.File | None:
    """Off the event loop. The text says everything, so a picture that fails is left out."""
    if picture is None:
        return None
    try:
        png = await asyncio.to_thread(picture.draw)
    except Exception as error:
        log.error("Could not draw %s: %s", picture.filename, type(error).__name__)  # its text may hold cards
        return None
    return _File(io.BytesIO(png), picture.filename, description=translate(picture.alt)[:1024])


async def pack(screen: Screen) -> Parcel:
    text, footer = translate(screen.text), translate(screen.footer)
    parts = [_part(Kind.text_display, content=text[: MOST_CHARACTERS - len(footer)])]
    files = []
    if picture := await draw(screen.picture):
        files.append(picture)
        item = {"media": {"url": picture.uri}, "description": picture.description}
        parts.append(_part(Kind.media_gallery, items=[item]))
    if footer:
        parts.append(_part(Kind.text_display, content=footer))
    if screen.document:
        files.append(_File(io.BytesIO(screen.document.content), screen.document.filename))
        parts.append(_part(Kind.file, file={"url": files[-1].uri}))
    parts += [_row(row) for row in screen.rows if row]
    if screen.tone:
        parts = [_part(Kind.container, accent_color=_COLOURS[screen.tone], components=parts)]
    return Parcel(_Components(parts), files)


def nonce_for(*parts: object) -> str:
    """The same for the same message, so that Discord drops a repeat after a retry or a restart."""
    return hashlib.sha256(" ".join(map(str, parts)).encode()).hexdigest()[:24]


def plain(screen: Screen) -> dict[str, Any]:
    """The arguments for ordinary text with buttons, as a DM is. An edit keeps the message's picture."""
    view = _Components([_row(row) for row in screen.rows if row])
    return {"content": translate(screen.text), "view": view, "allowed_mentions": NO_PINGS}


def _part(kind: Kind, **fields: Any) -> dict[str, Any]:
    return {"type": kind.value, **fields}


def _within(text: str, most: int) -> str:
    """Discord refuses a whole message for one long label, which a host's own translation may be."""
    text = translate(text)
    return text if len(text) <= most else f"{text[: most - 1]}…"


def _row(row: Row) -> dict[str, Any]:
    return _part(
        Kind.action_row, components=[_menu(row)] if isinstance(row, Menu) else list(map(_button, row))
    )


def _button(button: Button) -> dict[str, Any]:
    style, disabled = _STYLES[button.tone].value, not button.enabled
    return _part(
        Kind.button,
        label=_within(button.label, 80),
        custom_id=button.custom_id,
        style=style,
        disabled=disabled,
    )


def _menu(menu: Menu) -> dict[str, Any]:
    options = [
        discord.SelectOption(
            label=_within(choice.label, 100),
            value=choice.value,
            description=choice.description and _within(choice.description, 100),
        ).to_dict()
        for choice in menu.choices
    ]
    return _part(
        Kind.select,
        custom_id=menu.custom_id,
        placeholder=_within(menu.prompt, 150),
        options=options,
        min_values=menu.fewest,
        max_values=menu.most,
    )


def modal(form: Form) -> ui.Modal:
    popup = ui.Modal(title=_within(form.title, 45), custom_id=form.custom_id, timeout=None)
    box: ui.TextInput[Any] = ui.TextInput(
        custom_id="typed",
        max_length=form.longest,
        placeholder=form.placeholder and _within(form.placeholder, 100),
    )
    popup.add_item(ui.Label(text=_within(form.label, 45), component=box))
    popup.stop()
    return popup
