"""Turns a row of an export into the document that the source mapping expects."""

import json
import re
import unicodedata
from collections.abc import Callable
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import Any

from support_ki import Json
from support_ki.loading import documents
from support_ki.loading.dates import Dates
from support_ki.loading.limits import BadRecord
from support_ki.loading.table_rows import fold
from support_ki.sources import presets, rules
from support_ki.sources.presets import ACL, DATES, LINKS, TEXTS, Part

_LISTS = (*LINKS, "fix_versions", "acl")
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?E\+\d+")


class Shape:
    def __init__(self, part: Part, parts: list[Part], preset: str) -> None:
        self.part, self.preset = part, preset
        self.export: Json = part.spec.get("export", {})
        self.key: str = rules.key_of(part)["path"]
        self.has_key_in_text = "pattern" in rules.key_of(part)
        self.shares_index = any(other.index == part.index for other in parts[: parts.index(part)] if other.is_joined)
        self.known = rules.all_paths(part, parts)
        self.row_id = rules.paths(self.export.get("row_id")) + rules.paths(part.fields.get("id"))
        self.texts = rules.field_paths(part, parts, TEXTS)
        self.dates = rules.field_paths(part, parts, DATES)
        self.links = rules.field_paths(part, parts, LINKS)
        self._lists = [ACL, *rules.field_paths(part, parts, _LISTS)]
        self._keys = [] if self.has_key_in_text else list({self.key, *rules.joins(part, parts), *self.row_id})
        self._objects = list({path.split(".")[0] for path in self.known if "." in path})
        self._by_fold = {fold(path): path for path in reversed(self.known + self.row_id)}
        self._exact = {path.split(".")[0] for path in self.known} | set(self.known)
        self.column = lru_cache(maxsize=4096)(self._column)

    @property
    def key_columns(self) -> set[str]:
        named = [name for name, target in self.export.get("columns", {}).items() if target == self.key]
        return {fold(name) for name in (self.key, *named)}

    def record(self, row: Json, dates: Dates, *, is_table: bool) -> Json:
        document = self.arranged(row)
        for path, value in self.export.get("adds", {}).items():
            if not documents.places(document, path):
                documents.put(document, path, value)
        # ServiceNow writes an empty string for a missing object, which the index would refuse.
        _change(document, self._objects, lambda value: None if value == "" else value)
        _change(document, self.dates, dates.iso)
        _change(document, self._keys, _as_key)
        if is_table:
            _change(document, self._lists, _as_items)
        if not isinstance(documents.first(document, [self.key]), str | int) and not self.has_key_in_text:
            raise BadRecord(f"the record needs one `{self.key}`. If this is not {self.part.name}, use `--as`.")
        return document

    def written_dates(self, row: Json) -> list[Any]:
        document = self.arranged(row)
        return [holder[key] for path in self.dates for holder, key in documents.places(document, path)]

    def arranged(self, row: Json) -> Json:
        """The row with each column under the path by which the mapping knows it."""
        moved = [(name, target) for name in row if (target := self.column(name))]
        if not moved:
            return row
        document = dict(row)
        values = [(target, document.pop(name)) for name, target in moved]
        for target, value in values:
            if isinstance(target, dict):
                cells = [_in_parts(str(cell), target["parts"]) for cell in documents.as_list(value)]
                documents.put(document, target["path"], cells)
            else:
                documents.put(document, target, value)
        return document

    def _column(self, name: str) -> str | Json | None:
        columns: dict[str, str | Json] = self.export.get("columns", {})
        # An East Asian keyboard writes full-width brackets.
        plain = unicodedata.normalize("NFKC", name).lower()
        for pattern, target in columns.items():
            if fold(pattern) == fold(name) or ("*" in pattern and fnmatchcase(plain, pattern.lower())):
                return target
        return None if name in self._exact or name.startswith("_") else self._by_fold.get(fold(name))


def shapes_of(sources: Json) -> list[Shape]:
    parts = presets.parts(sources)
    return [Shape(part, parts, presets.preset_of(sources, part.kind)) for part in parts if part.is_joined]


def _change(document: Json, paths: list[str], change: Callable[[Any], Any]) -> None:
    for path in paths:
        for holder, key in documents.places(document, path):
            holder[key] = change(holder[key])


def _as_key(value: Any) -> Any:
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return int(value)
    if isinstance(value, str) and _ROUNDED.fullmatch(value):
        raise BadRecord(f"a spreadsheet has rounded the key `{value}`. Load the export as it was first written.")
    return value.strip() if isinstance(value, str) else value


def _as_items(cells: Any) -> list[Any]:
    """A cell lists its items as a JSON array, or with a separator."""
    items: list[Any] = []
    for cell in documents.as_list(cells):
        try:
            items += json.loads(cell) if cell.startswith("[") else re.split(r"[,;|\n]", cell)
        except ValueError:
            items += [item.strip(" '") for item in cell.strip("[]").split(",")]
    return [text for item in items if (text := str(item).strip())]


def _in_parts(cell: str, paths: list[str]) -> Json:
    """Jira writes a comment as `time;author;text`. A cell that does not start with a time is all text."""
    pieces = cell.split(";", len(paths) - 1)
    is_whole = len(pieces) == len(paths) and re.search(r"\d:\d\d", pieces[0][:40]) and len(pieces[0]) <= 40
    item: Json = {}
    for path, piece in zip(paths, pieces, strict=True) if is_whole else [(paths[-1], cell)]:
        documents.put(item, path, piece)
    return item
