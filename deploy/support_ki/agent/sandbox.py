"""The tools for the sandbox, which has no ES|QL. Each gives the columns of its query in esql_templates/."""

import time
from typing import Any

from support_ki import Json, profiles
from support_ki.agent import bounds
from support_ki.cluster import Cluster
from support_ki.errors import KiError
from support_ki.names import Names
from support_ki.sources.layout import Layout, Lookup

_LINE_CHARS = 300


class SandboxTools:
    def __init__(self, cluster: Cluster, manifest: Json, layout: Layout) -> None:
        self._cluster, self._manifest, self._layout = cluster, manifest, layout
        self._names, self._cases = Names(manifest["settings"]["name"]), layout.cases

    def get_case(self, number: str) -> list[Json]:
        record = self._record(self._cases, number, _LINE_CHARS)
        own = _where({"term": {"kind": "case"}}, _key("case_number", record.get("case_number", number)))
        ki, state = (
            next(iter(self._sources(index, own, 1, fields)), {})
            for index, fields in ((self._names.kis, ["content", "freshness"]), (self._names.state, ["pending"]))
        )
        times = [_iso(record.get("updated_at") or record.get("created_at")), *self._feed_times(record)]
        behind = bool(ki) and max(filter(None, times), default="") > _watermark(ki)
        row = {"ki": ki.get("content"), "subject": self._masked([record.get("subject")], _LINE_CHARS)[0]}
        live = {"status": record.get("status"), "priority": record.get("priority")}
        stale = behind or bool(state.get("pending"))
        return [row | live | {"updated_at": _iso(record.get("updated_at")), "stale": stale}]

    def find_cases(self, text: str, account: str, product: str, outcome: str, limit: int = bounds.CASES) -> list[Json]:
        named = {name: value for name, value in (("account", account), ("product", product)) if value}
        scores = self._ki_scores(text, named, outcome)
        for number, score in ({} if outcome else self._case_scores(text, named)).items():
            scores[number] = max(score, scores.get(number, 0))
        best = sorted(scores, key=lambda number: (-scores[number], number))[:limit]
        own = _where({"term": {"kind": "case"}}, {"terms": {"case_number": best}})
        kis = {ki["case_number"]: ki for ki in self._sources(self._names.kis, own, limit, list(_HIT.values()))}
        found = [kis.get(number) or self._without_ki(number) for number in best]
        return [{column: hit.get(field) for column, field in _HIT.items()} for hit in found]

    def find_articles(self, text: str) -> list[Json]:
        [articles] = self._layout.of_kind("articles")
        query = {"bool": {"filter": articles.filter, "must": _words(text, _indexed(articles, "title", "body"))}}
        found = self._records(articles, query, bounds.ARTICLES, 4000, [])
        texts = [f"{article.get('title', '')}: {article.get('body', '')}" for article in found]
        return [
            {"article": article["id"], "url": article.get("url"), "text": text}
            for article, text in zip(found, self._masked(texts, bounds.ARTICLE_CHARS, prose=True), strict=True)
        ]

    def read_case(self, number: str, since: str) -> list[Json]:
        return self._thread(self._cases, self._layout.of_kind("feed"), number, since)

    def read_issue(self, id: str) -> list[Json]:
        return self._thread(self._layout.of_kind("issues")[0], self._layout.of_kind("issue_comments"), id, "")

    def profiles(self, topic: str) -> list[Json]:
        query = {"bool": {"filter": {"term": {"kind": "profile"}}, "must": _words(topic, ["content"])}}
        return self._sources(self._names.kis, query, bounds.PROFILES, ["content"])

    def count_records(self, index: str, query: str, by: str) -> list[Json]:
        """Stands in for free ES|QL."""
        known = [*(lookup.index for lookup in self._layout.lookups), *self._manifest["settings"]["profiles"]["indices"]]
        if index not in known:
            raise KiError(f"No profile names the index `{index}`. There are: {', '.join(dict.fromkeys(known))}.")
        body = {"size": 0, "track_total_hits": True, "query": {"query_string": {"query": query or "*"}}}
        reply = self._cluster.search(index, body | {"aggs": {"by": {"terms": {"field": by, "size": 20}}} if by else {}})
        groups = reply["aggregations"]["by"]["buckets"] if by else []
        values = self._masked([str(group.get("key_as_string", group["key"])) for group in groups], _LINE_CHARS)
        rows = [{"records": group["doc_count"], by: value} for group, value in zip(groups, values, strict=True)]
        return rows or [{"records": reply["hits"]["total"]["value"]}]

    def _ki_scores(self, text: str, named: dict[str, str], outcome: str) -> dict[str, float]:
        filters = [{"term": {"kind": "case"}}, *({"match_phrase": {f"{name}.text": named[name]}} for name in named)]
        filters += [{"term": {"technical_outcome": outcome.lower()}}] if outcome else []
        query = {"bool": {"filter": filters, "must": _words(text, list(bounds.KI_TEXT))}}
        return {
            number: score * (1 if status == "unresolved" else bounds.KNOWN_CAUSE)
            for score, number, status in self._ranked(self._names.kis, query, "case_number", "root_cause_status")
        }

    def _case_scores(self, text: str, named: dict[str, str]) -> dict[str, float]:
        fields = {name: _indexed(self._cases, name) for name in named}
        if not all(fields.values()) or ("account" in named and self._layout.get("accounts")):
            return {}
        filters = [self._cases.filter, *({"match_phrase": {fields[name][0]: named[name]}} for name in named)]
        query = {"bool": {"filter": filters, "must": _words(text, _indexed(self._cases, "subject", "description"))}}
        ranked = self._ranked(self._cases.index, query, self._cases.key_field)
        return {str(number): score for score, number in reversed(ranked) if number is not None}

    def _ranked(self, index: str, query: Json, *fields: str) -> list[list[Any]]:
        body = {"size": bounds.CANDIDATES, "query": query, "stored_fields": "_none_", "docvalue_fields": fields}
        hits = self._cluster.search(index, body)["hits"]["hits"]
        return [[hit["_score"], *(hit.get("fields", {}).get(field, [None])[0] for field in fields)] for hit in hits]

    def _without_ki(self, number: str) -> Json:
        record = self._record(self._cases, number, _LINE_CHARS)
        account = None if self._layout.get("accounts") else record.get("account")
        title, account = self._masked([record.get("subject"), account], _LINE_CHARS)
        return {"case_number": number, "account": account, "title": title}

    def _thread(self, parent: Lookup, streams: list[Lookup], key: str, since: str) -> list[Json]:
        most = 4 * bounds.EVENT_CHARS
        if not (record := self._record(parent, key, most)):
            return []
        events = record.get("events", [])[::-1]
        for stream, query in _events_of(record, streams):
            events += self._records(stream, query, bounds.EVENTS, most, _newest_first(stream))
        events = [
            event for event in events if not event.get("noise") and (_iso(event.get("created_at")) or since) >= since
        ]
        events.sort(key=lambda event: event.get("created_at", 0), reverse=True)
        heading = "".join(
            f"{name}: {_listed(record[name])}; " for name in bounds.HEADINGS[parent.kind] if name in record
        )
        opening = {"id": "description", "created_at": record.get("created_at")}
        opening |= {"visibility": "public" if parent is self._cases else "unknown"}
        events = [
            opening | {"body": heading + (record.get("description") or record.get("body", ""))},
            *events[: bounds.EVENTS],
        ]
        texts = self._masked([event.get("body") for event in events], bounds.EVENT_CHARS)
        return [_event_row(event, text) for event, text in zip(events, texts, strict=True)]

    def _feed_times(self, record: Json) -> list[str | None]:
        times = []
        for stream, query in _events_of(record, self._layout.of_kind("feed"), with_noise=True):
            if stream.changed_field:
                for order in dict.fromkeys(filter(None, (stream.changed_field, stream.time_field))):
                    for event in self._records(stream, query, 1, _LINE_CHARS, _descending(order)):
                        times += [_iso(event.get("updated_at")), _iso(event.get("created_at"))]
        return times

    def _record(self, lookup: Lookup, key: str, most: int) -> Json:
        """The newest revision, under that very spelling if there is one."""
        if lookup.numeric and not (key.removeprefix("#").isdecimal() and len(key) < 19):
            return {}
        wanted = (
            {"term": {lookup.key_field: int(key.removeprefix("#"))}} if lookup.numeric else _key(lookup.key_field, key)
        )
        found = self._records(lookup, _where(lookup.filter, wanted), 1, most, ["_score", *_newest_first(lookup)])
        return next(iter(found), {})

    def _records(self, lookup: Lookup, query: Json, size: int, most: int, order: list[Any]) -> list[Json]:
        script = {
            "id": self._names.released(self._manifest["release"], "record"),
            "params": lookup.reader | {"max_chars": most},
        }
        body = {"size": size, "query": query, "sort": order, "script_fields": {"record": {"script": script}}}
        hits = self._cluster.search(lookup.index, body)["hits"]["hits"]
        return [{"id": hit["_id"]} | hit["fields"]["record"][0] for hit in hits]

    def _sources(self, index: str, query: Json, size: int, fields: list[str]) -> list[Json]:
        hits = self._cluster.search(index, {"size": size, "query": query, "_source": fields})["hits"]["hits"]
        return [hit["_source"] for hit in hits]

    def _masked(self, texts: list[Any], most: int, *, prose: bool = False) -> list[str | None]:
        safe = iter(profiles.redacted(self._cluster, self._manifest, list(filter(None, texts)), most, prose=prose))
        return [next(safe) if text else None for text in texts]


_HIT = {
    "case_number": "case_number",
    "account": "account",
    "title": "title",
    "cause": "root_cause",
    "cause_status": "root_cause_status",
    "confidence": "rca_confidence",
    "fix": "fix",
    "outcome": "technical_outcome",
}


def _event_row(event: Json, text: str | None) -> Json:
    author = event.get("author") if event.get("role") == "unknown" else event.get("role")
    at = _iso(event.get("created_at"))
    return {"source": event["id"], "at": at, "author": author, "visibility": event.get("visibility"), "text": text}


def _events_of(record: Json, streams: list[Lookup], *, with_noise: bool = False) -> list[tuple[Lookup, Json]]:
    found = []
    for stream in streams:
        key = record.get("keys", {}).get(stream.name)
        if key is not None and (key.isdecimal() or not stream.numeric):
            noise = [stream.noise] if stream.noise and not with_noise else []
            found.append(
                (stream, {"bool": {"filter": [stream.filter, {"term": {stream.key_field: key}}], "must_not": noise}})
            )
    return found


def _where(condition: Json, scored: Json) -> Json:
    return {"bool": {"filter": condition, "must": scored}}


def _key(field: str, key: str) -> Json:
    loosely = {"term": {field: {"value": key.removeprefix("#"), "case_insensitive": True}}}
    return {"bool": {"should": [{"constant_score": {"filter": query}} for query in ({"term": {field: key}}, loosely)]}}


def _words(text: str, fields: list[str]) -> Json:
    return {"bool": {"should": [{"match": {field: text}} for field in fields] or [{"match_none": {}}]}}


def _indexed(lookup: Lookup, *natives: str) -> list[str]:
    return [lookup.fields[native].name for native in natives if native in lookup.fields]


def _newest_first(lookup: Lookup) -> list[Json]:
    return _descending(lookup.time_field) if lookup.time_field else []


def _descending(field: str) -> list[Json]:
    return [{field: {"order": "desc", "unmapped_type": "date"}}]


def _iso(millis: int | None) -> str | None:
    if millis is None:
        return None
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(millis // 1000)) + f".{millis % 1000:03}Z"


def _watermark(ki: Json) -> str:
    return _iso(ki["freshness"].get("watermark")) or "9"


def _listed(value: Any) -> str:
    return ", ".join(value) if isinstance(value, list) else str(value)
