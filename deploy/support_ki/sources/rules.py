"""Brings the language's short forms of values and conditions into one long form, which all readers share."""

import re
from typing import Any

from support_ki import Json
from support_ki.errors import WrongUse
from support_ki.sources.presets import KEYS, Part

Condition = list[list[Json]]
"""Alternatives, each a list of tests that must all hold. `[[]]` always holds, and `[]` never."""

_REPEATED_GROUP = re.compile(r"\)(?:[*+]|\{\d+,\})")
_ESCAPE_OR_CLASS = re.compile(r"\\.|\[(?:\\.|[^\]\\])+\]")


def listed(value: Any) -> list[Any]:
    if isinstance(value, list):
        return value
    return [] if value is None or value == "none" else [value]


def choices(value: Any) -> list[Json]:
    return [{"path": choice} if isinstance(choice, str) else choice for choice in listed(value)]


def paths(value: Any) -> list[str]:
    """The paths from which a value is read."""
    found = [choice for choice in choices(value) if "path" in choice]
    return [".".join(choice[key] for key in ("each", "path") if key in choice) for choice in found]


def key_of(part: Part) -> Json:
    """The one choice by which a part's records are fetched."""
    name = KEYS[part.kind]
    found = choices(part.fields.get(name))
    if len(found) != 1 or found[0].keys() - {"pattern"} != {"path"}:
        raise WrongUse(f"`{part.label}.fields.{name}` must be one path, since records are fetched by it.")
    if "pattern" in found[0] and part.kind != "links":
        raise WrongUse(
            f"`{part.label}.fields.{name}` cannot have a `pattern`. Use `joins_on` to join on another field."
        )
    return found[0]


def condition(written: Any, fields: Json) -> Condition:
    """A name in a condition means the mapped field of that name if there is one, and otherwise a path."""
    if isinstance(written, bool):
        return [[]] if written else []
    return [
        [test for name, wanted in tests.items() for test in _tests(paths(fields.get(name)) or [name], wanted)]
        for tests in listed(written)
    ]


def selection(part: Part) -> Condition:
    """A part with no `where` takes every record."""
    return condition(part.spec.get("where", "none") == "none" or part.spec["where"], part.fields)


def tested(part: Part, *rules: str) -> list[str]:
    """The paths that the named rules test; by default, the conditions that also become queries."""
    written = [each for rule in rules for each in part.spec.get(rule, {}).values()]
    conditions = written if rules else [part.spec.get(name) for name in ("where", "unless", "noise", "closed")]
    return [path for each in conditions for tests in condition(each, part.fields) for t in tests for path in t["paths"]]


def steps(part: Part) -> list[str]:
    """The paths to an embedded stream, one for each array on the way. The empty path is the record itself."""
    return [step.strip(".") for step in part.spec["embedded"].removesuffix("[]").split("[]")]


def prefix(part: Part) -> str:
    """What stands before the paths of a part's fields, seen from the top of the document."""
    return "".join(f"{step}." for step in steps(part) if step) if part.is_embedded else ""


def _tests(where: list[str], wanted: Any) -> list[Json]:
    tests = []
    for word, operand in (wanted if isinstance(wanted, dict) else {"is": wanted}).items():
        values = [] if word == "exists" else operand if isinstance(operand, list) else [operand]
        negated = word == "not" or (word == "exists" and not operand)
        tests.append({"paths": where, "test": "is" if word == "not" else word, "values": values, "negated": negated})
    return tests


def as_text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def regex_literal(pattern: str) -> str:
    """A checked pattern that can stand between the slashes of a Painless literal."""
    try:
        re.compile(pattern)
    except re.error as error:
        raise WrongUse(f"`{pattern}` in `sources` is not a regular expression: {error}.") from None
    if _REPEATED_GROUP.search(_ESCAPE_OR_CLASS.sub("x", pattern)):
        raise WrongUse(
            f"`{pattern}` in `sources` repeats a group without limit, which overflows the cluster's stack on long "
            "text. Repeat a character class instead, or set a limit such as `{1,5}`."
        )
    return re.sub(r"\\.|/", lambda found: r"\x2F" if found[0].endswith("/") else found[0], pattern)
