"""A corpus as it grew, day by day.

The archive has no change history. So a case is open until its `resolved_at`, an issue until its `updated_at`, and a
link appears on the day that the case first names it, or else on the day that the case is resolved.
"""

import re
from collections import defaultdict

from benchmarks.corpus import groups_of

LINKS = ("linked_issues", "linked_articles")


def days_of(corpus):
    """For each day, the records that are new or changed, as `{source: [record]}`.

    Cases that share no record cannot affect each other. Each group of cases therefore has a calendar of its own,
    without its idle days, and all start together. A case goes through the same states as in ten years of daily runs.
    """
    changes, pairs = [], []
    feeds = by(corpus.records["feed"], "case_number")
    for case in corpus.records["cases"]:
        number, feed = case["case_number"], feeds[case["case_number"]]
        changes += [(number, day, "cases", version) for day, version in _case_versions(case, feed)]
        changes += [(number, _day(event), "feed", event) for event in feed]
        named = re.findall(r"[A-Z]+-\d+", " ".join(_text(record) for record in (case, *feed)))
        pairs += [(number, other) for other in {*case["linked_issues"], *(corpus.subjects.keys() & named)}]
    for issue in corpus.records["issues"]:
        opened = {key: issue[key] for key in ("id", "url", "title", "body", "created_at") if key in issue}
        changes.append((issue["id"], _day(issue), "issues", opened | {"state": "Open"}))
        changes.append((issue["id"], _day(issue, "updated_at"), "issues", issue))
    changes += [(each["issue_id"], _day(each), "issue_comments", each) for each in corpus.records["issue_comments"]]

    groups, calendars, days = groups_of(pairs), defaultdict(dict), defaultdict(lambda: defaultdict(list))
    days[0]["articles"] = corpus.records["articles"]
    for key, day, source, record in sorted(changes, key=lambda change: change[1]):
        calendar = calendars[groups.get(key, key)]
        days[calendar.setdefault(day, len(calendar))][source].append(record)
    return [days[place] for place in sorted(days)]


def by(records, field):
    found = defaultdict(list)
    for record in records:
        found[record[field]].append(record)
    return found


def _case_versions(case, feed):
    opened = _day(case)
    resolved = max(opened, _day(case, "resolved_at")) if "resolved_at" in case else None

    def first_named(key):
        return max(opened, min((_day(r) for r in (case, *feed) if key in _text(r)), default=resolved or opened))

    linked = {key: first_named(key) for field in LINKS for key in case[field]}
    for day in sorted({opened, resolved or opened, *linked.values()}):
        version = case | {field: [key for key in case[field] if linked[key] <= day] for field in LINKS}
        if resolved and day < resolved:
            version = {key: value for key, value in version.items() if key not in ("resolution", "resolved_at")}
            version |= {"status": "Open", "updated_at": case["created_at"]}
        yield day, version


def _day(record, field="created_at"):
    return record[field][:10]


def _text(record):
    return record.get("body") or record.get("description", "")
