"""The tokens sent to a model by support-ki and by LlamaIndex's DocumentSummaryIndex: one build, and day by day.

Both run for real, on the same records, against a scripted model. The peer has its defaults, a context of 128,000 tokens
and one document for each case, without the status. It refreshes only the documents whose text has changed.
"""

import contextlib
import io
from collections import defaultdict

from llama_index.core import Document, DocumentSummaryIndex, MockEmbedding
from llama_index.core.llms import CompletionResponse, LLMMetadata, MockLLM

from benchmarks import replay
from benchmarks.corpus import load, scratch
from benchmarks.figures import compact, count, print_table
from support_ki.tick.estimate import REPLY_TOKENS


class CountingModel(MockLLM):
    sent: list[int] = []  # noqa: RUF012 Pydantic copies it.

    @property
    def metadata(self):
        return LLMMetadata(context_window=128_000)

    def complete(self, prompt, formatted=False, **_):
        self.sent.append(count(prompt))
        return CompletionResponse(text="A summary.")


class Peer:
    def __init__(self):
        self.model, self._records, self._texts = CountingModel(), defaultdict(dict), {}
        # One index for each case sends the same prompts as one for all, which is stored whole after each change.
        self._indices = defaultdict(lambda: DocumentSummaryIndex([], llm=self.model, embed_model=MockEmbedding(1)))

    def take(self, changes):
        for source, records in changes.items():
            self._records[source] |= {record.get("id") or record["case_number"]: record for record in records}
        feeds = replay.by(self._records["feed"].values(), "case_number")
        comments = replay.by(self._records["issue_comments"].values(), "issue_id")
        for number, case in self._records["cases"].items():
            text = self._text(case, feeds[number], comments)
            if self._texts.get(number) != text:
                self._texts[number] = text
                with contextlib.redirect_stdout(io.StringIO()):
                    self._indices[number].refresh_ref_docs([Document(text=text, id_=number)])

    def _text(self, case, feed, comments):
        parts = [case, *feed]
        for key in case["linked_issues"]:
            parts += [self._records["issues"][key], *comments[key]] if key in self._records["issues"] else []
        parts += [self._records["articles"][key] for key in case["linked_articles"]]
        fields = ("subject", "title", "resolution", "description", "body")
        shown = (part.get(field) for part in parts for field in fields if (field, part) != ("resolution", case))
        return "\n\n".join(filter(None, shown)) or case["case_number"]


def peer_calls(days):
    peer = Peer()
    for changes in days:
        peer.take(changes)
    return peer.model.sent


def own_calls(days):
    """A call is charged its prompt and the reply's schema. The index profiles count too."""
    with scratch("bench-generation") as world:
        load(world, days[0])
        world.deploy(budget={"calls_per_day": 10**6})
        for place, changes in enumerate(days):
            for source, records in changes.items() if place else ():
                world.put(source, *records)
            report = world.run()
            assert not report["failed"], report
        world.session().renew_profiles()
        return [count(r["messages"][0]["content"] + compact(r["response_format"])) for r in world.model.requests]


def main(corpus):
    rows = []
    for name, days in (("One build", [corpus.records]), ("Day by day", replay.days_of(corpus))):
        ours, peers = own_calls(days), peer_calls(days)
        shares = [f"{(sum(ours) + replies * len(ours)) / sum(peers):.0%}" for replies in (0, REPLY_TOKENS)]
        rows.append([name, len(peers), sum(peers), len(ours), sum(ours), *shares])
    header = ["", "Peer's calls", "Peer's tokens", "Our calls", "Our tokens", "Share", "With only our replies added"]
    print_table("Generation cost, in input tokens", header, rows)
