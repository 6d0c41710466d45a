"""Credentials of inference endpoints. A body holds `$VARIABLE` in their place until the moment that it is sent."""

import hashlib
import re
from collections.abc import Iterator, Mapping
from typing import Any

from support_ki import Json

_PLACEHOLDER = re.compile(r"\$([A-Z][A-Z0-9_]+)(\??)")
_NO_KEY = "none"


def placeholders(value: Any) -> Iterator[re.Match[str]]:
    if isinstance(value, dict):
        for child in value.values():
            yield from placeholders(child)
    elif isinstance(value, str) and (match := _PLACEHOLDER.fullmatch(value)):
        yield match


def missing(body: Json, environment: Mapping[str, str]) -> list[str]:
    return [match[1] for match in placeholders(body) if not match[2] and not _value(match, environment)]


def given(body: Json, environment: Mapping[str, str]) -> list[str]:
    """All of the body's credentials, or none if any is unset."""
    values = [_value(match, environment) for match in placeholders(body)]
    return values if all(values) else []


def fill(value: Any, environment: Mapping[str, str]) -> Any:
    if isinstance(value, dict):
        return {key: fill(child, environment) for key, child in value.items()}
    match = next(placeholders(value), None)
    return (_value(match, environment) or _NO_KEY) if match else value


def fingerprint(values: list[str], salt: str) -> str | None:
    """Enough to notice a new key, and no use in finding the key."""
    if not values:
        return None
    return hashlib.scrypt("\n".join(values).encode(), salt=salt.encode(), n=2**13, r=8, p=1, dklen=6).hex()


def scrub(message: str, values: list[str]) -> str:
    """Providers quote a refused key in their errors, whole or with its middle starred out."""
    # A key file may come back with other escapes, so its longer words go too.
    for secret in (*values, *re.findall(r"[\w+/=-]{24,}", " ".join(values).replace("\\n", " "))):
        message = message.replace(secret, "[redacted]")
    return re.sub(r"[\w-]*\*{3,}[\w-]*", "[redacted]", message)


def _value(match: re.Match[str], environment: Mapping[str, str]) -> str:
    return environment.get(match[1], "").strip()
