"""Short hashes of JSON. Stored names and records hold them, so they must stay as they are."""

import hashlib

import orjson


def digest(value: object, length: int = 16) -> str:
    return hashlib.sha256(orjson.dumps(value, option=orjson.OPT_SORT_KEYS)).hexdigest()[:length]
