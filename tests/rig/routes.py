"""What each request does. A route is given the rig, the body and the parts of its path."""

import time

from tests.rig.things import APPLICATION, BOT, WHEN, Message

ANSWER_SECONDS = 3
TOKEN_SECONDS = 15 * 60
NONCE_SECONDS = 120
MOST_NONCES = 64  # for one channel
_NEW_MESSAGE, _THINKING, _DEFERRED_UPDATE, _UPDATE = 4, 5, 6, 7


class Refused(Exception):
    """With Discord's HTTP status, error code and message."""


def whoami(discord, body):
    return BOT


def list_servers(discord, body):
    return [{"id": str(server.id), "name": "Den", "permissions": "8"} for server in discord.servers]


def application(discord, body):
    texts = dict.fromkeys(("name", "description", "verify_key"), "")
    return texts | {
        "id": APPLICATION,
        "icon": None,
        "owner": BOT,
        "bot_public": True,
        "bot_require_code_grant": False,
    }


def find_gateway(discord, body):
    logins = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
    return {"url": discord.url.replace("http", "ws"), "shards": discord.shards, "session_start_limit": logins}


def sync(discord, body):
    discord.commands = {command["name"]: command for command in body}
    return list_commands(discord, body)


def list_commands(discord, body):
    commands = [as_registered(command) for command in discord.commands.values()]
    return commands if "with_localizations" in body else list(map(_untranslated, commands))


def _untranslated(part):
    kept = {key: value for key, value in part.items() if not key.endswith("_localizations")}
    return kept | {key: list(map(_untranslated, kept[key])) for key in ("options", "choices") if key in kept}


def as_registered(command):
    """Discord adds ids, gives permissions as text, and leaves out what is false or empty."""
    permissions = command.get("default_member_permissions")
    added = {"id": "1", "application_id": APPLICATION, "version": "1"}
    return _trimmed(command) | added | {"default_member_permissions": permissions and str(permissions)}


def _trimmed(part):
    kept = {key: value for key, value in part.items() if value is not False and value not in (None, [])}
    return kept | ({"options": list(map(_trimmed, kept["options"]))} if "options" in kept else {})


def open_dm(discord, body):
    person = discord.people[int(body["recipient_id"])]
    return {"id": str(person.dms.id), "type": 1, "recipients": [person.json()]}


def open_thread(discord, body, channel):
    parent = discord.channels[int(channel)]
    thread = discord.channel(parent.server)
    for watcher in parent.on_thread:
        watcher(thread)
    return {
        "id": str(thread.id),
        "type": body["type"],
        "name": body["name"],
        "parent_id": channel,
        "owner_id": APPLICATION,
        "message_count": 0,
        "member_count": 1,
        "thread_metadata": {"archived": False, "auto_archive_duration": 60, "archive_timestamp": WHEN},
    }


def find_member(discord, body, server, person):
    """Whoever is asked after is still there."""
    user = {"id": person, "username": f"user{person}", "discriminator": "0", "avatar": None}
    return {"user": user, "roles": [], "joined_at": WHEN, "flags": 0}


def send(discord, body, channel):
    place, now = discord.channels[int(channel)], time.monotonic()
    nonce = body.get("nonce") if body.get("enforce_nonce") else None
    if len(str(nonce)) > 25:
        raise Refused(400, 50035, "Invalid Form Body: nonce")
    at, message = place.nonces.get(nonce, (0, None))
    if message is None or now - at > NONCE_SECONDS:
        message = Message(place, body)
        place.messages.append(message)
        if nonce and place.server:
            place.nonces[nonce] = now, message
            if len(place.nonces) > MOST_NONCES:
                del place.nonces[next(iter(place.nonces))]
    return message.json()


def edit(discord, body, channel, message):
    for found in discord.channels[int(channel)].messages:
        if found.id == int(message):
            return found.write(body).json()
    raise Refused(404, 10008, "Unknown Message")


def delete(discord, body, channel, message):
    messages = discord.channels[int(channel)].messages
    for found in messages:
        if found.id == int(message):
            messages.remove(found)
            return {}
    raise Refused(404, 10008, "Unknown Message")


def answer(discord, body, interaction, token):
    asked = discord.interactions.get(token)
    if asked and asked.acknowledged:
        raise Refused(400, 40060, "Interaction has already been acknowledged.")
    if not asked or (seconds := time.monotonic() - asked.sent_at) > ANSWER_SECONDS:
        raise Refused(404, 10062, "Unknown interaction")
    kind, data, resource = body["type"], body.get("data") or {}, {}
    asked.seconds = seconds
    asked.original = Message(asked.channel, data, asked.person) if kind <= _THINKING else asked.clicked
    if kind == _UPDATE:
        asked.original.write(data)
    if kind in (_NEW_MESSAGE, _UPDATE):
        resource["message"] = asked.answered(asked.original).json()
    return {"interaction": {"id": interaction, "type": 3}, "resource": resource | {"type": kind}}


def _usable(discord, token):
    asked = discord.interactions.get(token)
    if not asked or time.monotonic() - asked.sent_at > TOKEN_SECONDS:
        raise Refused(401, 50027, "Invalid Webhook Token")
    if not asked.acknowledged:
        raise Refused(404, 10015, "Unknown Webhook")
    return asked


def follow_up(discord, body, token):
    asked = _usable(discord, token)
    if not asked.original.text:  # it takes the place of "thinking", and so its visibility
        return asked.answered(asked.original.write(body)).json()
    message = Message(asked.channel, body, asked.person)
    asked.follow_ups[str(message.id)] = message
    return asked.answered(message).json()


def edit_answer(discord, body, token, message):
    asked = _usable(discord, token)
    if not (found := asked.original if message == "@original" else asked.follow_ups.get(message)):
        raise Refused(404, 10008, "Unknown Message")
    return asked.answered(found.write(body)).json()


ROUTES = {
    answer: "POST /interactions/{interaction}/{token}/callback",
    follow_up: f"POST /webhooks/{APPLICATION}/{{token}}",
    edit_answer: f"PATCH /webhooks/{APPLICATION}/{{token}}/messages/{{message}}",
    send: "POST /channels/{channel}/messages",
    edit: "PATCH /channels/{channel}/messages/{message}",
    delete: "DELETE /channels/{channel}/messages/{message}",
    open_dm: "POST /users/@me/channels",
    whoami: "GET /users/@me",
    list_servers: "GET /users/@me/guilds",
    application: "GET /oauth2/applications/@me",
    find_gateway: "GET /gateway/bot",
    open_thread: "POST /channels/{channel}/threads",
    find_member: "GET /guilds/{server}/members/{person}",
    list_commands: f"GET /applications/{APPLICATION}/commands",
    sync: f"PUT /applications/{APPLICATION}/commands",
}
