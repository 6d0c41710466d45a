"""Precedent ranking, the tokens that an agent pays, and the time of `show`.

Usage: python -m benchmarks.retrieval FOLDER [--config FILE], where FOLDER holds a corpus in the native layout as
`.jsonl.gz`, with `precedents.jsonl`. It builds extractive KIs and removes them again; `--config` names a deployment
of that corpus to measure instead. Tokens are those of OpenAI's o200k_base.
"""

import argparse
import gzip
import json
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rs_bpe.bpe import openai

from support_ki import Json, settings
from support_ki import cluster as clusters
from support_ki.agent.catalog import EXECUTE_ESQL, Catalog, instructions
from support_ki.agent.esql import literal
from support_ki.agent.lookups import Lookups
from support_ki.sources.layout import Layout

SOURCES = ("cases", "feed", "issues", "issue_comments", "articles")
TYPES = {"ki": "text", "updated_at": "date", "stale": "boolean"}
count = openai.o200k_base().count


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def fixed_tokens(catalog: Catalog) -> int:
    """The instructions and our tools' definitions, which every model call carries."""
    tools = list(catalog.tools.values())
    definitions = [{"type": "function", "function": tool.definition()} for tool in tools]
    return count(instructions([*tools, EXECUTE_ESQL])) + count(compact(definitions))


def result_tokens(query: str, params: Json, rows: list[Json]) -> int:
    """A result as Kibana hands it to the model: the filled-in query twice, the columns and the values."""
    for name, value in params.items():
        query = query.replace(f"?{name}", literal(value))
    columns = [{"name": name, "type": TYPES.get(name, "keyword")} for name in rows[0]]
    table = {"source": "esql", "query": query, "columns": columns, "values": [list(row.values()) for row in rows]}
    results = [
        {"type": "query", "data": {"esql": query}, "tool_result_id": "a1B2"},
        {"tool_result_id": "c3D4", "type": "esql_results", "data": table},
    ]
    return count(compact({"results": results}))


def under_default_names(lookups: Lookups) -> Catalog:
    """The deployment's tools as they are for a user who renames no index."""
    catalog = lookups.catalog
    layout, defaults = compact(catalog.layout.to_json()), settings.parse({})
    for lookup in catalog.layout.lookups:
        layout = layout.replace(compact(lookup.index), compact("support-" + lookup.kind.replace("_", "-")))
    return Catalog(defaults, Layout.from_json(json.loads(layout)), hybrid=True)


def look_ups(lookups: Lookups, numbers: list[str]) -> Json:
    query = under_default_names(lookups).query("get_case")
    results = {number: lookups.call("get_case", {"number": number}) for number in numbers}
    # The ES|QL has no column for a field that no case has.
    shown = {
        n: [{name: value for name, value in row.items() if f" {name} = " in query}] for n, [row] in results.items()
    }
    tokens = {number: result_tokens(query, {"number": number}, rows) for number, rows in shown.items()}
    with_ki = [number for number, [row] in results.items() if row["ki"]]
    return {
        "cases": len(numbers),
        "cases with a KI": len(with_ki),
        "KIs wrongly called stale": sum(results[number][0]["stale"] for number in with_ki),
        "query tokens": count(query),
        "median KI tokens": statistics.median(count(compact(results[number][0]["ki"])) for number in with_ki),
        "median look-up tokens, cases with a KI": statistics.median(tokens[number] for number in with_ki),
        "median look-up tokens, all cases": statistics.median(tokens.values()),
    }


def reciprocal_rank(lookups: Lookups, text: str, wanted: set[str], itself: str | None) -> float:
    found = [hit["case_number"] for hit in lookups.search(text, limit=11) if hit["case_number"] != itself]
    return next((1 / rank for rank, number in enumerate(found[:10], 1) if number in wanted), 0)


def precedents(lookups: Lookups, folder: Path, subjects: dict[str, str]) -> Json:
    same = defaultdict(set)
    for row in map(json.loads, (folder / "precedents.jsonl").read_text().splitlines()):
        if row["basis"] != "clone_link" and subjects[row["case_number"]]:
            same[row["case_number"]].update(row["same_problem"])
    ranks = [reciprocal_rank(lookups, subjects[number], wanted, number) for number, wanted in same.items()]
    bare = [number for number in list(subjects)[::5] if subjects[number] and not lookups.show(number)["ki"]]
    own = [reciprocal_rank(lookups, subjects[number], {number}, None) for number in bare]
    return {
        "precedent queries": len(ranks),
        "MRR@10": round(statistics.mean(ranks), 3),
        f"MRR@10 of {len(own)} cases with no KI, by their own subject": round(statistics.mean(own), 3),
    }


def cli(config: Path, *arguments: str) -> float:
    start = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "support_ki", "--config", config, *arguments], check=True, capture_output=True
    )
    return time.perf_counter() - start


@contextmanager
def deployed(folder: Path) -> Iterator[Path]:
    name = f"bench{uuid.uuid4().hex[:6]}"
    sources = {source: {"index": f"{name}-src-{source}"} for source in SOURCES}
    with tempfile.TemporaryDirectory() as scratch:
        config = Path(scratch, "support-ki.yml")
        config.write_text(
            compact({"name": name, "model": "none", "selection": {"recent_days": "all"}, "sources": sources})
        )
        try:
            for arguments in (["load", str(folder)], ["deploy", "--yes"], ["run"]):
                cli(config, *arguments)
            yield config
        finally:
            cli(config, "uninstall", "--yes", "--delete-data")
            for source in sources.values():
                clusters.connect().request("DELETE", clusters.path(source["index"]), missing_ok=True)


def measure(folder: Path, config: Path) -> Json:
    lookups = Lookups(clusters.connect(), settings.load(config))
    with gzip.open(folder / "cases.jsonl.gz") as lines:
        subjects = {case["case_number"]: case.get("subject", "") for case in map(json.loads, lines)}
    times = {
        f"{name} ms": round(1000 * statistics.median(cli(config, *arguments) for _ in range(9)))
        for name, arguments in (("--help", ["--help"]), ("show", ["show", next(iter(subjects))]))
    }
    fixed = {"instruction and tool tokens": fixed_tokens(under_default_names(lookups))}
    return precedents(lookups, folder, subjects) | fixed | look_ups(lookups, list(subjects)) | times


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--config", type=Path)
    given = parser.parse_args()
    if given.config:
        print(json.dumps(measure(given.folder, given.config), indent=2))
    else:
        with deployed(given.folder) as config:
            print(json.dumps(measure(given.folder, config), indent=2))
