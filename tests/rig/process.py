"""A real bot process, which can reach the rig and nothing else."""

import asyncio
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.rig.server import TOKEN, until

CHECKOUT = Path(__file__).parents[2]


class BotProcess:
    """Can be started again after it has ended. Its log covers every run."""

    def __init__(self, discord, folder, settings=None, command=("bot", "run")):
        """`settings` are by their keys in config.toml, such as "table.ante"."""
        self.discord, self.folder, self.settings, self._command = (
            discord,
            folder,
            dict(settings or {}),
            command,
        )
        descriptor, name = tempfile.mkstemp(".log", dir=folder)
        os.close(descriptor)
        self._log, self._child = Path(name), None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self._child:
            self._child.kill()
            self._child.wait()

    def launch(self):
        # Nothing of the developer's own settings, token or proxy is passed on.
        variables = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ}
        variables |= {"PYTHONPATH": str(CHECKOUT), "PYTHONUTF8": "1", "GUTS_TOKEN": TOKEN}
        variables |= {
            f"GUTS_{key.upper().replace('.', '__')}": str(value) for key, value in self.settings.items()
        }
        self._sessions_before = set(self.discord.gateway.sessions)
        with self._log.open("ab") as log:
            self._child = subprocess.Popen(
                [sys.executable, "-m", "tests.rig.launch", self.discord.url, *self._command],
                cwd=self.folder,
                env=variables,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    async def connected(self):
        """Returns its first session."""
        return await until(self._session, "the bot to connect")

    def _session(self):
        assert self.running, f"The bot ended with status {self._child.returncode}:\n{self.log[-3000:]}"
        shards = str(self.settings.get("shards.ids", "0")).split(",")
        for session in self.discord.gateway.sessions.values():
            if session.id not in self._sessions_before and str(session.shard) in shards:
                return session
        return None

    async def start(self):
        self.launch()
        return await self.connected()

    async def stop(self, how=signal.SIGTERM):
        self._child.send_signal(how)
        return await self.ended()

    async def kill(self):
        assert await self.stop(signal.SIGKILL) == -signal.SIGKILL, (
            f"It had already ended:\n{self.log[-3000:]}"
        )

    async def ended(self):
        await until(lambda: not self.running, "the bot to end")
        await asyncio.sleep(0.02)  # for the last that it sent
        self.discord.stop_waiting()
        return self._child.returncode

    @property
    def running(self):
        return self._child.poll() is None

    @property
    def pid(self):
        return self._child.pid

    @property
    def log(self):
        return self._log.read_text("utf-8", "replace")
