"""Input tokens per answer, as a scripted trace: no model runs, and each arm takes its shortest sequence of tools.

Usage: python -m benchmarks.answer_cost FOLDER [--config FILE], with FOLDER and --config as in benchmarks.retrieval.

The tools really run. Every model call is charged the host's prompt, the arm's instructions and tool definitions, the
question, and all earlier calls and results. The baselines make no wrong step, ask only for the fields that they need,
and have long texts cut. Results are counted in two forms: as the local loop hands them over, and as Kibana does, with
the query's text twice. A trace shows what a route costs, not that a model would answer correctly from it.
"""

import argparse
import gzip
import json
from collections import defaultdict
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from benchmarks.retrieval import compact, count, deployed, result_tokens, under_default_names
from support_ki import Json, settings
from support_ki import cluster as clusters
from support_ki.agent import bounds
from support_ki.agent.catalog import EXECUTE_ESQL, Tool
from support_ki.evaluation import arms
from support_ki.evaluation.answering import Toolbox
from support_ki.evaluation.raw_tools import MAPPING, MOST_ROWS, SEARCH

HOST_PROMPTS = (0, 2000, 5000)
EVERY = 5
KI_TOKENS = 400
HIT_TOKENS = 50
"""An extractive KI is charged at least what a model's should take, and so are the cause and fix of its hit."""

CASE_FIELDS = "id,subject,description,status,resolution,linked_issues,author_role,created_at,body"
ISSUE_FIELDS = "id,title,state,resolution,fix_versions,body"
HIT_FIELDS = "case_number,subject,resolution"
WHOLE_CASE = Tool(
    "whole_case",
    "whole_case",
    "A support case with its feed and linked issues.",
    {"number": {"type": "string", "description": "Case number"}},
)


@dataclass(frozen=True)
class Step:
    """One tool call with its result."""

    rows: list[Json]
    tokens: dict[str, int]


Trace = list[list[Step]]
"""The steps of each model call but the last, which answers."""


def step(tool: str, params: Json, rows: list[Json], query: str | None = None, padding: int = 0) -> Step:
    columns = dict.fromkeys(column for row in rows for column in row)
    table = [columns | row for row in rows] or [{}]
    texts = {name: str(value) for name, value in params.items()}
    call, plain = count(tool + compact(params)) + padding, count(compact(rows))
    return Step(
        rows, {"local loop": call + plain, "Kibana": call + (result_tokens(query, texts, table) if query else plain)}
    )


class Script:
    """Runs the tools on the deployment, and counts them under the default names."""

    def __init__(self, toolbox: Toolbox) -> None:
        self._toolbox, self._catalog = toolbox, under_default_names(toolbox.lookups)
        self._queries = {name: self._catalog.query(name) for name in self._catalog.tools}
        self.fixed = self._fixed_tokens()
        index, shown = self._indices("cases", "feed", "issues", "issue_comments")
        self._mapping = step(MAPPING.name, {"index": shown}, toolbox.call(MAPPING.name, {"index": index}))
        self._profiles = self.ours("profiles", topic="cases feed")

    def _fixed_tokens(self) -> dict[str, int]:
        tools, layout = [*self._catalog.tools.values(), EXECUTE_ESQL], self._catalog.layout
        built = {name: arms.build(name, tools, [MAPPING, SEARCH], layout) for name in ("raw", "profiles", "both")}
        rival = arms.build("raw", [EXECUTE_ESQL], [SEARCH], layout)
        built["whole case"] = arms.Arm("", rival.instructions, [*rival.tools, WHOLE_CASE])
        return {
            name: count(
                arm.instructions + compact([{"type": "function", "function": t.definition()} for t in arm.tools])
            )
            for name, arm in built.items()
        }

    def _indices(self, *kinds: str) -> list[str]:
        layouts = self._toolbox.layout, self._catalog.layout
        return [",".join(layout.of_kind(kind)[0].index for kind in kinds) for layout in layouts]

    def ours(self, tool: str, without: str | None = None, **given: str) -> Step:
        params = self._catalog.tools[tool].completed(given)
        if tool == "find_cases":
            rows = others(self._toolbox.lookups.call(tool, params, limit=bounds.CASES + 1), without)
            padding = HIT_TOKENS * sum(bool(row["outcome"]) and not row["cause"] for row in rows)
        else:
            rows = self._toolbox.call(tool, params)
            padding = sum(max(KI_TOKENS - count(compact(row["ki"])), 0) for row in rows if row.get("ki"))
        query = self._queries[tool]
        for name in params.keys() - given.keys():
            query = query.replace(f"?{name}", '""')
        return step(self._catalog.tools[tool].spoken, given, rows, query, padding)

    def search(self, kinds: tuple[str, ...], without: str | None = None, **given: object) -> Step:
        index, shown = self._indices(*kinds)
        rows = self._toolbox.call(SEARCH.name, SEARCH.completed(given | {"index": index}))
        query = f"FROM {shown} | WHERE {given.get('filter') or given['text']} | KEEP {given['fields']}"
        return step(SEARCH.name, {"index": shown} | given, others(rows, without) if without else rows, query)

    def read_raw(self, number: str) -> Trace:
        """The case with its feed in one call, then its linked issues with their comments in another."""
        case = self.search(("cases", "feed"), filter=f'case_number:"{number}"', fields=CASE_FIELDS, limit=MOST_ROWS)
        if not (ids := " ".join(compact(key) for row in case.rows for key in row.get("linked_issues", []))):
            return [[case]]
        wanted = f"id:({ids}) issue_id:({ids})"
        return [
            [case],
            [self.search(("issues", "issue_comments"), filter=wanted, fields=ISSUE_FIELDS, limit=MOST_ROWS)],
        ]

    def read_ki(self, number: str) -> Trace:
        case = self.ours("get_case", number=number)
        is_enough = case.rows[0]["ki"] and not case.rows[0]["stale"]
        return [[case]] if is_enough else [[case], [self.ours("read_case", number=number)]]

    def baselines(self, first: Trace, number: str) -> dict[str, Trace]:
        raw = self.read_raw(number)
        rows = [row for [each] in raw for row in each.rows]
        whole = step(WHOLE_CASE.name, {"number": number}, rows, "FROM support-* | WHERE case_number == ?number")
        return {
            "raw": [[self._mapping], *first, *raw],
            "raw, fields known": [*first, *raw],
            "profiles": [[self._profiles], *first, *raw],
            "whole case": [*first, [whole]],
        }

    def investigation(self, number: str) -> dict[str, Trace]:
        return self.baselines([], number) | {"both": self.read_ki(number)}

    def precedent(self, number: str, subject: str, same: set[str]) -> tuple[dict[str, Trace], dict[str, bool]]:
        """The traces, and whether each search found a true precedent. All arms pay the same for articles."""
        articles = self.ours("find_articles", text=subject)
        articles_raw = step("find_articles", {"text": subject}, articles.rows, "FROM support-articles | WHERE ?text")
        raw = self.search(("cases",), number, text=subject, fields=HIT_FIELDS, limit=bounds.CASES + 1)
        ours = self.ours("find_cases", number, text=subject)
        found = {"raw": [row["case_number"] for row in raw.rows], "both": [row["case_number"] for row in ours.rows]}
        best = {arm: min(hits, key=lambda hit: hit not in same, default=number) for arm, hits in found.items()}
        traces = self.baselines([[raw, articles_raw]], best["raw"])
        traces |= {"both": [[ours, articles]], "both, reads the KI": [[ours, articles], *self.read_ki(best["both"])]}
        return traces, {arm: hit in same for arm, hit in best.items()}


def others(hits: list[Json], itself: str | None) -> list[Json]:
    return [hit for hit in hits if hit["case_number"] != itself][: bounds.CASES]


def input_tokens(trace: Trace, opening: int, form: str) -> int:
    """What a model call adds is paid for by every later one."""
    added = (sum(each.tokens[form] for each in steps) * (len(trace) - place) for place, steps in enumerate(trace))
    return opening * (len(trace) + 1) + sum(added)


def print_table(title: str, asked: list[tuple[str, dict[str, Trace]]], fixed: dict[str, int]) -> None:
    def mean(arm: str, host: int, form: str) -> float:
        opening = host + fixed[arm.partition(",")[0]]
        return fmean(input_tokens(traces[arm], opening + count(question), form) for question, traces in asked)

    print(f"\n{title} ({len(asked)} questions): mean input tokens, and the change against raw\n")
    print(f"| Results as in | Arm | Model calls | {' | '.join(f'Host prompt {host:,}' for host in HOST_PROMPTS)} |")
    print("|---" * (3 + len(HOST_PROMPTS)) + "|")
    for form in ("Kibana", "local loop"):
        for arm in asked[0][1]:
            means = [(mean(arm, host, form), mean("raw", host, form)) for host in HOST_PROMPTS]
            cells = " | ".join(f"{own:,.0f} ({own / raw - 1:+.0%})" for own, raw in means)
            print(f"| {form} | {arm} | {fmean(len(traces[arm]) + 1 for _, traces in asked):.1f} | {cells} |")


def measure(folder: Path, config: Path) -> None:
    script = Script(Toolbox(clusters.connect(), settings.load(config)))
    with gzip.open(folder / "cases.jsonl.gz") as lines:
        subjects = {case["case_number"]: case.get("subject", "") for case in map(json.loads, lines)}
    print(f"A scripted trace, in o200k_base tokens. Instructions and tools: {compact(script.fixed)}")

    cases = [
        (f"What happened in case {n}, and what comes next?", script.investigation(n)) for n in list(subjects)[::EVERY]
    ]
    by_size = sorted(cases, key=lambda case: case[1]["whole case"][0][0].tokens["local loop"])
    print_table("Investigation", cases, script.fixed)
    print_table("Investigation, cases with a KI", [case for case in cases if len(case[1]["both"]) == 1], script.fixed)
    print_table("Investigation, the longest tenth", by_size[-len(cases) // 10 :], script.fixed)

    same = defaultdict(set)
    for row in map(json.loads, (folder / "precedents.jsonl").read_text().splitlines()):
        if row["basis"] != "clone_link" and subjects[row["case_number"]]:
            same[row["case_number"]].update(row["same_problem"])
    searched = [(subjects[number], *script.precedent(number, subjects[number], same[number])) for number in same]
    print_table("Support Q&A", [(f"Have we seen this? {text}", traces) for text, traces, _ in searched], script.fixed)
    shares = {arm: f"{fmean(found[arm] for *_, found in searched):.0%}" for arm in ("raw", "both")}
    print(f"\nQuestions with a true precedent among the {bounds.CASES} hits: {compact(shares)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--config", type=Path)
    given = parser.parse_args()
    with nullcontext(given.config) if given.config else deployed(given.folder) as config:
        measure(given.folder, config)
