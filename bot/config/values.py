"""Turns values as people type or paste them into what they meant."""

import re

from bot.config.errors import BadValue
from bot.config.files import visible

BACKSLASH_MEND = (
    "Between double quotes a backslash starts an escape. "
    "Put a Windows path in single quotes, 'C:\\bots\\guts.db', or write it with forward slashes."
)
_QUOTES = "\"'`“”‘’"
_GROUPED = re.compile(r"\d{1,3}([,' ]\d{3})+")
_WORDS_FOR_NONE = {"auto", "automatic", "all", "off", "none", "false"}


def unquote(text: str) -> str:
    text = text.strip()
    while len(text) > 1 and text[0] in _QUOTES and text[-1] in _QUOTES:
        text = text[1:-1].strip()
    return text


def clean_token(text: str) -> str:
    token = re.sub(r"(?i)^bot\s+", "", visible(text).strip().strip(_QUOTES + "<> "))
    token = re.sub(r"\s", "", token).strip(_QUOTES)
    if token.isdigit() or re.fullmatch(r"[0-9a-f]{64}", token):
        fault = "this is the application's ID or public key, not the bot's token"
    elif not re.fullmatch(r"[\w.-]+", token, re.ASCII):
        fault = "a token has only letters, digits, dots, dashes and underscores"
    else:
        return token
    raise BadValue(f"{fault}. In Discord's developer portal, open Bot, press Reset Token and copy that.")


def tidy(key: str, value: object) -> object:
    """What pydantic should see. Whatever makes no sense is passed on for it to refuse."""
    if key == "shards.ids" and isinstance(value, list):
        value = ",".join(map(str, value)) or "[]"
    if not isinstance(value, str | int):
        return value
    # As text, `true` cannot pass for the number 1.
    text = str(value).strip()
    if key in ("shards.count", "shards.ids", "health.port") and text.lower() in _WORDS_FOR_NONE:
        return None
    match key:
        case "token":
            return clean_token(text)
        case "shards.ids":
            return re.findall(r"[^\s,;]+", text.strip("[]()"))
        case "log.level":
            return "WARNING" if text.upper() == "WARN" else text.upper()
        case "log.format":
            return text.lower()
        case "database" | "catalogues" | "health.host":
            return value
        case "table.pause_seconds":
            return text
    if re.fullmatch(r"\d{1,3}\.\d{3}", text):
        raise BadValue("the dot could mark thousands or decimals. Write plain digits, such as 5000.")
    return re.sub(r"\D", "", text) if _GROUPED.fullmatch(text) else text
