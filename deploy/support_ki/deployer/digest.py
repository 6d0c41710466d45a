"""Short hashes of JSON, and the comparison of what we sent with what a server returns."""

import hashlib
from typing import Any

import orjson


def digest(value: Any) -> str:
    return hashlib.sha256(orjson.dumps(value, option=orjson.OPT_SORT_KEYS)).hexdigest()[:16]


def project(live: Any, shape: Any) -> Any:
    """The part of `live` that `shape` has keys for, which leaves out what a server adds by itself."""
    if isinstance(live, dict) and isinstance(shape, dict):
        return {key: project(live[key], shape[key]) for key in shape if key in live}
    return live
