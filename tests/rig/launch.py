"""Runs a module with discord.py pointed at the rig: python -m tests.rig.launch URL MODULE [ARGUMENT...]

The bot itself has no setting that could send its token anywhere but to Discord.
"""

import runpy
import socket
import sys

LOOPBACK = (None, "127.0.0.1", "localhost", "::1")


def keep_to_loopback():
    look_up = socket.getaddrinfo

    def only_loopback(host, *args, **kwargs):
        if host not in LOOPBACK:
            raise socket.gaierror(socket.EAI_NONAME, f"Only loopback can be reached from the rig: {host!r}")
        return look_up(host, *args, **kwargs)

    socket.getaddrinfo = only_loopback


def main():
    _, url, *sys.argv = sys.argv
    keep_to_loopback()

    import discord
    import yarl

    discord.http.Route.BASE = url
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(url).with_scheme("ws")
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    main()
