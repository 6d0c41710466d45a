"""Renders the lists that the text functions work from: patterns of secrets, and phrases."""

import re
from functools import cache

from support_ki import Json, assets
from support_ki.settings import Settings


def template_values(settings: Settings) -> Json:
    """What `assets.painless` needs to render the files in painless/text/."""
    secrets = _secrets()
    rules = [*secrets["rules"], *settings["redaction"]["patterns"]]
    return {
        "secret_rules": [_rendered(rule) for rule in rules],
        "placeholders": "|" + "|".join(secrets["placeholders"]) + "|",
    }


@cache
def _secrets() -> Json:
    secrets: Json = assets.parse_yaml(assets.text("painless/text/secrets.yml"))
    for rule in secrets["rules"]:
        expanded = re.sub(r"(?<!\\[px])\{([a-z_]+)\}", lambda part: secrets["parts"][part[1]], rule["regex"])
        rule["regex"] = "".join(expanded.split())
    return secrets


def _rendered(rule: Json) -> Json:
    openings = ",".join(f"'{word}'" for word in rule.get("at", []))
    return {"at": openings, "regex": _regex_literal(rule["regex"]), "check": rule.get("check", "")}


def _regex_literal(regex: str) -> str:
    """The same pattern with no slash in it, so that it cannot end the literal that it stands in."""
    return re.sub(r"\\.|/", lambda found: r"\x2f" if found[0].endswith("/") else found[0], regex)
