"""As much of Discord as signing in takes, on loopback. Its gateway only hangs up."""

import asyncio
import json
import threading

from aiohttp import web
from yarl import URL

USER = {"id": "7", "username": "Dealer", "discriminator": "0", "avatar": None}


class Porch:
    def __init__(self):
        self.status = 200
        self.close_code = 4004
        self.servers = []
        self.asked = []
        self.application = {
            **{"id": "7", "name": "Dealer", "description": "", "icon": None, "owner": USER},
            **{"bot_public": True, "bot_require_code_grant": False, "verify_key": ""},
        }

    def __enter__(self):
        self._loop = asyncio.new_event_loop()
        app = web.Application()
        app.add_routes([web.get("/gateway", self._hang_up), web.route("*", "/{path:.*}", self._answer)])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        self._loop.run_until_complete(self._runner.setup())
        self._loop.run_until_complete(web.TCPSite(self._runner, "127.0.0.1", 0).start())
        self.url = URL(f"http://127.0.0.1:{self._runner.addresses[0][1]}")
        self._thread = threading.Thread(target=self._loop.run_forever)
        self._thread.start()
        return self

    def __exit__(self, *_):
        self.shut()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def shut(self):
        if self._runner.sites:
            asyncio.run_coroutine_threadsafe(self._runner.cleanup(), self._loop).result()

    async def _answer(self, request):
        self.asked.append(f"{request.method} {request.path}")
        after, limit = int(request.query.get("after", 0)), int(request.query.get("limit", 200))
        body = {
            "/users/@me": USER,
            "/oauth2/applications/@me": self.application,
            "/users/@me/guilds": [server for server in self.servers if int(server["id"]) > after][:limit],
            "/applications/7/commands": [],
            "/gateway/bot": {"shards": 1, "url": str(self.url / "gateway"), "session_start_limit": {}},
        }[request.path]
        body = body if self.status == 200 else {"message": "No", "code": 0}
        return web.Response(
            body=json.dumps(body).encode(), status=self.status, content_type="application/json"
        )

    async def _hang_up(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 3_600_000}})  # never due in a test
        async for message in socket:
            if json.loads(message.data)["op"] == 2:
                self.asked.append("IDENTIFY")
                await socket.close(code=self.close_code)
        return socket
