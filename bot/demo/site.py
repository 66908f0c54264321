"""The page's web server. It listens on loopback, and shows nothing of the game without its secret."""

import asyncio
import secrets
from importlib.resources import files
from pathlib import PurePath
from typing import Any, Self

from aiohttp import web
from aiohttp.typedefs import Handler
from discord.app_commands import CommandTree

from bot.demo.feed import Feed, Suggest
from bot.demo.typed import Commands
from bot.demo.visit import Visit
from bot.demo.world import World

MOST_PAGES = 8
UNTOUCHED_SECONDS = 3600  # after which an open page is taken to be forgotten
MOST_REQUEST_BYTES = 64 * 1024
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
}


class Site:
    def __init__(self, world: World, tree: CommandTree[Any], suggest: Suggest) -> None:
        self.visits: dict[web.WebSocketResponse, Visit] = {}
        self._world, self._tree, self._suggest = world, tree, suggest
        self._secret, self._host = secrets.token_urlsafe(24), ""
        self._page = {file.name: file for file in (files(__package__) / "page").iterdir()}
        self._closed = asyncio.Event()
        app = web.Application(middlewares=[self._guard])
        app.router.add_get("/socket", self._socket)
        app.router.add_get("/attachments/{path:.+}", self._attachment)
        app.router.add_get("/{name:[^/]*}", self._part_of_page)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)

    @property
    def url(self) -> str:
        return f"http://{self._host}/#{self._secret}"

    async def __aenter__(self) -> Self:
        self._commands = Commands(self._world, await self._tree.fetch_commands())
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self._host = f"127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    def is_watched(self) -> bool:
        now = self._world.env.now()
        return any((now - each.used_at).total_seconds() < UNTOUCHED_SECONDS for each in self.visits.values())

    async def refresh(self) -> None:
        """Open pages catch up by themselves within a second. This is sooner."""
        for visit in list(self.visits.values()):
            await visit.send_news()

    async def close(self) -> None:
        if not self._closed.is_set():
            self._closed.set()
            await asyncio.gather(*(socket.close() for socket in self.visits))
            await self._runner.cleanup()

    async def wait_closed(self) -> None:
        await self._closed.wait()

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Another site can point its own name at loopback, or open a socket to it."""
        hosts = self._host, self._host.replace("127.0.0.1", "localhost")
        origin = f"http://{request.host}"
        if request.host not in hosts or request.headers.get("Origin", origin) != origin:
            raise web.HTTPForbidden(text="Open the address that the demo printed.")
        return await handler(request)

    def _check_secret(self, request: web.Request) -> None:
        given = request.query.get("secret", "")
        if not (given.isascii() and secrets.compare_digest(given, self._secret)):
            raise web.HTTPForbidden(text="Open the whole address that the demo printed.")

    async def _part_of_page(self, request: web.Request) -> web.Response:
        name = request.match_info["name"] or "index.html"
        if name not in self._page:
            raise web.HTTPNotFound
        body, kind = self._page[name].read_bytes(), _TYPES[PurePath(name).suffix]
        return web.Response(body=body, content_type=kind, charset="utf-8", headers=_HEADERS)

    async def _attachment(self, request: web.Request) -> web.Response:
        self._check_secret(request)
        path = request.match_info["path"]
        if (body := self._world.env.file(path)) is None:
            raise web.HTTPNotFound
        kind = "image/png" if path.endswith(".png") else "application/octet-stream"
        headers = _HEADERS | {"Cache-Control": "private, max-age=86400"}
        return web.Response(body=body, content_type=kind, headers=headers)

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        self._check_secret(request)
        socket = web.WebSocketResponse(max_msg_size=MOST_REQUEST_BYTES, compress=False, timeout=1)
        await socket.prepare(request)
        if len(self.visits) >= MOST_PAGES:
            await socket.close(message=f"The demo is open in {MOST_PAGES} tabs. Close one.".encode())
            return socket
        self.visits[socket] = Visit(socket, self._world, self._commands, Feed(self._world, self._suggest))
        try:
            await self.visits[socket].serve()
        finally:
            del self.visits[socket]
        return socket
