"""Turns a condition into a query that suits the live mapping."""

import re

from support_ki import Json
from support_ki.sources.mapping import NUMBERS, Field, Mapping, assumed
from support_ki.sources.rules import Condition, as_text

ALL: Json = {"match_all": {}}
NONE: Json = {"match_none": {}}


def query(condition: Condition, mapping: Mapping) -> Json:
    return any_of([all_of([_test(test, mapping) for test in tests]) for tests in condition])


def all_of(queries: list[Json]) -> Json:
    queries = [each for each in queries if each != ALL]
    if NONE in queries:
        return NONE
    return {"bool": {"filter": queries}} if len(queries) > 1 else next(iter(queries), ALL)


def any_of(queries: list[Json]) -> Json:
    queries = [each for each in queries if each != NONE]
    if ALL in queries:
        return ALL
    return {"bool": {"should": queries, "minimum_should_match": 1}} if len(queries) > 1 else next(iter(queries), NONE)


def negation(inner: Json) -> Json:
    return ALL if inner == NONE else NONE if inner == ALL else {"bool": {"must_not": [inner]}}


def _test(test: Json, mapping: Mapping) -> Json:
    if test["test"] == "exists":
        found = any_of([{"exists": {"field": name}} for name in test["paths"]])
    else:
        pairs = [(name, value) for name in test["paths"] for value in test["values"]]
        found = any_of([_match(mapping.field(name), name, test["test"], value) for name, value in pairs])
    return negation(found) if test["negated"] else found


def _match(field: Field | None, name: str, test: str, value: object) -> Json:
    text = as_text(value)
    if field is None and not isinstance(value, str):
        # It may come as a number, a boolean or a string; this query suits them all.
        return {"match": {name: {"query": text, "lenient": True}}}
    field = field or assumed(name)
    if field.type == "boolean":
        return {"term": {name: {"value": text.lower() == "true"}}} if text.lower() in ("true", "false") else NONE
    if field.type in NUMBERS:
        return {"term": {name: {"value": int(text)}}} if re.fullmatch(r"-?[0-9]+", text) else NONE
    if field.exact is None:
        return {"match_phrase": {name: {"query": text}}}
    if test == "ends_with":
        return {
            "wildcard": {field.exact: {"value": "*" + re.sub(r"[*?\\]", r"\\\g<0>", text), "case_insensitive": True}}
        }
    return {"term" if test == "is" else "prefix": {field.exact: {"value": text, "case_insensitive": True}}}
