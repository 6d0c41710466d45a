"""Checks each part of the sources against the cluster, and makes its lookup."""

import difflib
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from support_ki import Json, assets
from support_ki.cluster import Cluster
from support_ki.errors import KiError
from support_ki.sources import presets, queries, rules
from support_ki.sources.layout import Layout, Lookup
from support_ki.sources.mapping import DATE_TYPES, NUMBERS, Field, Mapping, assumed
from support_ki.sources.presets import DATES, KEYS, PARENTS, STREAMS, Part
from support_ki.sources.reader import Readers, joins_on


@dataclass
class Source:
    """A part, with what the cluster holds of it."""

    part: Part
    mapping: Mapping
    cluster: Cluster | None

    @cached_property
    def where(self) -> rules.Condition:
        return rules.selection(self.part)

    @cached_property
    def unless(self) -> rules.Condition:
        return rules.condition(self.part.spec.get("unless"), self.part.fields)

    @cached_property
    def filter(self) -> Json:
        left_out = queries.query(self.unless, self.mapping)
        return queries.all_of([queries.query(self.where, self.mapping), queries.negation(left_out)])

    @cached_property
    def has_records(self) -> bool:
        if not self.cluster or not self.mapping.indices:
            return False
        reply = self.cluster.search(self.part.index, {"size": 0, "terminate_after": 1, "query": self.filter})
        return bool(reply["hits"]["total"]["value"])

    def field(self, value: Any, *, is_date: bool = False, under: str = "") -> Field | None:
        """The first of a value's paths that is indexed. Until there are records, what it will be by default."""
        names = [under + name for name in rules.paths(value)]
        if found := next(filter(None, map(self.mapping.field, names)), None):
            return found
        return assumed(names[0], is_date=is_date) if names and not self.has_records else None

    def fields(self, part: Part, under: str = "") -> dict[str, Field]:
        found = {name: self.field(value, is_date=name in DATES, under=under) for name, value in part.fields.items()}
        return {name: field for name, field in found.items() if field}

    def types(self, lookup: Lookup, joins: list[Field | None]) -> dict[str, str]:
        tested = [self.field(path) for path in rules.tested(self.part)]
        mapped = [field for fields in (lookup.fields, *lookup.embedded) for field in fields.values()]
        top_level = [self.mapping.field(name) for name in self.mapping.names if "." not in name]
        types: dict[str, str] = {}
        for field in filter(None, (*top_level, *tested, *mapped, *joins)):
            types |= {field.exact: "keyword"} if field.exact else {}
            types[field.name] = field.type
        return types


class Resolver:
    def __init__(self, sources: Json, cluster: Cluster | None) -> None:
        self._parts = presets.parts(sources)
        joined = [part for part in self._parts if part.is_joined]
        indices = dict.fromkeys(part.index for part in joined)
        mappings = {index: Mapping.read(cluster, index) if cluster else Mapping({}) for index in indices}
        self.sources = _named([Source(part, mappings[part.index], cluster) for part in joined])

    def layout(self) -> Layout:
        if findings := [finding for source in self.sources.values() for finding in _findings(source)]:
            raise KiError("\n".join(findings))
        readers = Readers(self._parts, {name: source.part for name, source in self.sources.items()})
        lookups = [self._lookup(name, source, readers) for name, source in self.sources.items()]
        types: dict[str, dict[str, str]] = {}
        for lookup in lookups:
            joins = [other.joins_on for other in lookups if PARENTS.get(other.kind) == lookup.name]
            types.setdefault(lookup.index, {}).update(self.sources[lookup.name].types(lookup, joins))
        return Layout(lookups, readers.patterns, types)

    def _lookup(self, name: str, source: Source, readers: Readers) -> Lookup:
        part, fields = source.part, source.fields(source.part)
        key = fields[KEYS[part.kind]]
        pattern = rules.key_of(part).get("pattern")
        parent = self.sources.get(PARENTS.get(part.kind, ""))
        dates = [fields[name] for name in ("updated_at", "created_at") if name in fields]
        formats = [pattern for date in dates for pattern in source.mapping.date_formats(date.name)]
        noise = queries.query(rules.condition(part.spec.get("noise"), part.fields), source.mapping)
        return Lookup(
            name=name,
            kind=part.kind,
            index=part.index,
            filter=source.filter,
            key_field=key.name if pattern else str(key.exact),
            group=_keys_in_text(key.name, pattern) if pattern else {"field": key.exact},
            numeric=key.type in NUMBERS,
            time_field=_order(part, dates[::-1] if part.kind in STREAMS else dates),
            changed_field=next((date.name for date in dates if date.type in DATE_TYPES), None),
            noise=None if noise == queries.NONE else noise,
            reader=readers.params(part, list(dict.fromkeys(formats))),
            fields=fields,
            embedded=[source.fields(each, rules.prefix(each)) for each in presets.embedded_in(part, self._parts)],
            joins_on=parent.field(joins_on(part, parent.part)) if parent else None,
        )


def _named(sources: list[Source]) -> dict[str, Source]:
    """The sources in use, by the name of their lookup."""
    named: dict[str, Source] = {}
    counts: Counter[str] = Counter()
    for source in sources:
        kind = source.part.kind
        is_absent = source.part.spec.get("optional") and not (source.mapping.is_loaded or source.has_records)
        if not is_absent and PARENTS.get(kind, kind) in (*named, kind):
            named[f"{kind}{counts[kind]}" if kind in STREAMS else kind] = source
            counts[kind] += 1
    return named


def _findings(source: Source) -> list[str]:
    part, key = source.part, rules.key_of(source.part)
    if source.cluster and not source.mapping.indices:
        way_out = "" if part.kind == "cases" else f", or set `{part.label}: none`"
        return [
            f"The index `{part.index}` does not exist. Name yours in `{part.label}.index` (`support-ki init` finds "
            f"it), fill it with `support-ki load`{way_out}."
        ]
    field, setting = source.field(key), f"`{part.label}.fields.{KEYS[part.kind]}`"
    if field is None:
        nearest = difflib.get_close_matches(key["path"], source.mapping.names, n=1, cutoff=0.5)
        guess = f" Did you mean `{nearest[0]}`?" if nearest else ""
        return [f"`{part.index}` has no indexed field `{key['path']}`. Name the key in {setting}.{guess}"]
    if field.exact is None and "pattern" not in key:
        cause = "differently in its indices" if field.type == "conflict" else f"as {field.type} with no exact form"
        return [
            f"`{part.index}` maps the key `{field.name}` {cause}, so records cannot be fetched by it. Add a `keyword` "
            f"sub-field with no normalizer and run `_update_by_query`, or name another field in {setting}."
        ]
    return _repeated_keys(source, field) if part.spec.get("unique") else []


def _repeated_keys(source: Source, key: Field) -> list[str]:
    """Records with one key are taken for revisions of one record, unless the part says that there are none."""
    if not source.cluster or not source.has_records:
        return []
    repeats = {"terms": {"field": key.exact, "min_doc_count": 2, "size": 1}}
    reply = source.cluster.search(source.part.index, {"size": 0, "query": source.filter, "aggs": {"repeats": repeats}})
    return [
        f"`{source.part.index}` has {bucket['doc_count']} {source.part.kind} whose `{key.name}` is {bucket['key']}. "
        f"Narrow `{source.part.label}.where` to one repository or project."
        for bucket in reply["aggregations"]["repeats"]["buckets"]
    ]


def _order(part: Part, dates: list[Field]) -> str | None:
    """Dates held as text sort rightly only if they start with the year."""
    sorts_as_text = part.spec.get("date_format", "yyyy").startswith(("yyyy", "uuuu"))
    usable = [date for date in dates if date.type in DATE_TYPES + NUMBERS or sorts_as_text]
    return next((date.exact for date in usable if date.exact), None)


def _keys_in_text(path: str, pattern: str) -> Json:
    source = assets.painless("painless/record/keys.painless.j2", patterns=[rules.regex_literal(pattern)])
    return {"script": {"source": source, "params": {"path": path}}}
