"""Random edits, late arrivals, deletions, model failures and killed runs. In the end the KIs are a fresh build's."""

import random

import pytest

from support_ki.tick.run import Run
from tests.support.model import digest_reply
from tests.support.world import World, ago, case, event, next_time

CASES = [f"C-{n}" for n in range(6)]
ISSUES = ["ENG-1", "ENG-2"]


class Killed(BaseException):
    """Ends a run between two requests, with no clean-up, as `kill -9` would."""


class Machine:
    def __init__(self, world, seed):
        self.world, self.random = world, random.Random(seed)
        self.records = {source: {} for source in ("cases", "feed", "issues", "issue_comments", "articles")}
        self.serial = 0
        self.changed = set()
        """The cases whose material evidence may have changed since the last run."""
        self.allowed_calls = 0

    def words(self):
        self.serial += 1
        return f"The importer fails with error E{self.serial} because its cache is stale."

    def put(self, source, record, material=True):
        key = record["case_number" if source == "cases" else "id"]
        self.records[source][key] = record
        self.world.put(source, record)
        self.changed |= self.readers_of(source, record) if material else set()

    def readers_of(self, source, record):
        if source in ("cases", "feed"):
            return {record["case_number"]}
        field = "linked_articles" if source == "articles" else "linked_issues"
        key = record.get("issue_id", record["id"])
        return {number for number, linker in self.records["cases"].items() if key in linker.get(field, [])}

    def pick(self, *sources):
        source = self.random.choice(sources)
        return source, self.random.choice([*self.records[source].values()] or [None])

    def open_or_relink_case(self, number=None):
        number = number or self.random.choice(CASES)
        links = {"linked_issues": self.random.sample(ISSUES, self.random.randint(0, 1)), "linked_articles": ["KB-1"]}
        self.put("cases", self.records["cases"].get(number, case(number)) | links)

    def write_late_or_on_time(self):
        body, role = self.words(), self.random.choice(["support", "support", "customer"])
        late = {"created_at": ago(days=400, seconds=self.serial)} if self.random.random() < 0.3 else {}
        self.put("feed", event(self.random.choice(CASES), f"e{self.serial}", role, body, **late))

    def write_linked(self):
        issue = self.random.choice(ISSUES)
        state = self.random.choice(["Open", "Closed"])
        self.put("issues", {"id": issue, "title": "Stale cache", "state": state})
        self.put(
            "articles",
            {"id": "KB-1", "title": "Caches", "body": "Clear the cache."},
            "KB-1" not in self.records["articles"],
        )

    def talk_on_issue(self):
        # Only while no linking case is closed: such a KI is allowed to stay behind a fresh build.
        comment = {"issue_id": self.random.choice(ISSUES), "body": self.words(), "created_at": next_time()}
        comment["id"] = f"t{self.serial}"
        if all(self.records["cases"][n]["status"] != "Closed" for n in self.readers_of("issues", comment)):
            self.put("issue_comments", comment)

    def rewrite(self):
        source, record = self.pick("cases", "feed", "feed", "issues", "articles")
        if record:
            self.put(source, record | {"description" if source == "cases" else "body": self.words()})

    def delete(self):
        source, record = self.pick("cases", "feed", "feed", "issues", "issue_comments", "articles")
        if record:
            self.changed |= self.readers_of(source, record)
            key = record["case_number" if source == "cases" else "id"]
            self.world.delete(source, key)
            del self.records[source][key]

    def make_noise(self):
        source, record = self.pick("cases", "cases", "feed", "issues")
        if record and source == "cases":
            # A case that links to an issue stays open, so that talk on the issue always reaches it.
            status = "Pending" if record.get("linked_issues") else self.random.choice(["Open", "Pending"])
            record = record | {
                "status": status,
                "priority": self.random.choice(["P1", "P3"]),
                "updated_at": next_time(),
            }
            self.put("feed", event(record["case_number"], f"n{self.serial}", "system", self.words()), material=False)
        if record:
            self.put(source, record, material=False)

    def run(self):
        self.allowed_calls += len(self.changed)
        self.changed = set()
        self.world.run()

    def run_with_failures(self):
        def sometimes(prompt):
            reply = self.random.choice([503, 503, "not JSON", digest_reply(prompt)])
            self.allowed_calls += not isinstance(reply, dict)
            return reply

        self.world.model.reply = sometimes
        self.run()
        self.world.model.reply = digest_reply

    def run_and_die(self):
        session, writes_left = self.world.session(), [self.random.randint(2, 9)]
        write = session.intake._write

        def write_or_die(documents, refresh=False):
            writes_left[0] -= 1
            if writes_left[0] < 0 and "pulse" not in str(documents[:1]):
                # A reply that was paid for and not yet written is a call in flight.
                self.allowed_calls += sum("reply" in document.get("job", {}) for document in documents)
                raise Killed
            return write(documents, refresh)

        session.intake._write = write_or_die
        self.allowed_calls += len(self.changed)
        self.changed = set()
        try:
            Run(session).once()
        except Killed:
            self.world.outwait_dead_runs()


def comparable(world):
    return {
        n: {k: ki[k] for k in ("title", "content", "tags", "references", "search_text")}
        for n, ki in world.kis().items()
    }


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_after_random_changes_the_kis_equal_a_fresh_build(world, seed):
    machine = Machine(world, seed)
    world.deploy(schedule={"concurrency": 1})
    for number in CASES:
        machine.open_or_relink_case(number)
    edits = [machine.open_or_relink_case, machine.write_linked, machine.talk_on_issue, machine.rewrite, machine.delete]
    edits += [machine.write_late_or_on_time] * 4 + [machine.make_noise] * 3
    for _ in range(12):
        for edit in machine.random.choices(edits, k=machine.random.randint(2, 7)):
            edit()
        machine.random.choice([machine.run, machine.run, machine.run_with_failures, machine.run_and_die])()
    machine.run()

    fresh = World(world.cluster, f"{world.name}f", world.folder)
    fresh.index = world.index
    fresh.deploy(sources=world.given["sources"]).run()
    fresh.model.close()
    assert comparable(world) == comparable(fresh) != {}
    assert len(world.model.prompts) <= machine.allowed_calls
    assert world.run()["pending"] == {}
