"""One model-written set of cases, apart from any system's shape."""

from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

CUSTOMER, AGENT, ENGINEER = "lee", "ira", "sam"
ACCOUNT = "Norvale Freight"
CAUSE = "The export stalls because the staging volume is full; old snapshots were never pruned."
OUTCOME = "We pruned the snapshots last night and the export finished in nine minutes."


def at(hour):
    return datetime(2026, 3, 14, tzinfo=UTC) + timedelta(hours=hour)


@dataclass
class Event:
    id: int
    author: str
    body: str
    hour: int

    @property
    def by_support(self):
        return self.author != CUSTOMER


@dataclass
class Case:
    number: int
    subject: str
    description: str
    closed: bool
    events: list
    issues: list = field(default_factory=list)
    articles: list = field(default_factory=list)

    @property
    def updated(self):
        return at(self.events[-1].hour)


@dataclass
class Linked:
    number: int
    title: str
    body: str
    events: list = field(default_factory=list)


ISSUE = Linked(
    7001,
    "Prune snapshots before staging",
    "The pruning job skips snapshots that belong to a paused schedule.",
    [Event(31, ENGINEER, "The job now ignores the schedule's state, so paused schedules are pruned as well.", 20)],
)
ARTICLE = Linked(9001, "Freeing the staging volume", "List the snapshots by age, and delete those older than a week.")
CASES = [
    Case(
        101,
        "Export stalls at 80%",
        'The nightly export stops at 80%, and says:\n"no space; retrying"',
        True,
        [
            Event(11, CUSTOMER, "It stalled again today, at the same point; the log shows error E42.", 2),
            Event(12, AGENT, CAUSE, 13),
            Event(13, CUSTOMER, OUTCOME, 30),
        ],
        [ISSUE],
        [ARTICLE],
    ),
    Case(
        102,
        "Überweisung schlägt fehl",
        "Transfers to 東京 fail with error T7 since Monday.",
        False,
        [
            Event(21, AGENT, "Error T7 means that the bank's certificate has expired; ask the bank to renew it.", 3),
            Event(22, CUSTOMER, "The bank says that it will renew the certificate on Friday.", 15),
        ],
    ),
    Case(
        103, "Slow search", "Search takes a minute.", False, [Event(25, CUSTOMER, "It is still slow on all nodes.", 4)]
    ),
]


def reply(prompt):
    """Quotes what it finds, so that the KI shows the role and the date that each shape gives an event."""
    if CAUSE not in prompt:
        return {"title": "Transfers fail", "summary": "The bank's certificate has expired."}
    cause = {"root_cause": "Full volume.", "root_cause_quote": CAUSE, "root_cause_status": "confirmed"}
    outcome = {"technical_outcome": "resolved", "outcome_quote": OUTCOME, "root_cause_confidence": "high"}
    return {"title": "Export stalls", "summary": "The volume was full.", **cause, **outcome}
