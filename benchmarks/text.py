"""What the text functions cost, as a ratio to passing the same texts through a script that does nothing.

Usage: python -m benchmarks.text FOLDER, where FOLDER holds the native layout's files as `.jsonl.gz`.
"""

import gzip
import json
import sys
import time
from pathlib import Path

from support_ki import assets, redaction, settings
from support_ki import cluster as clusters

FILES = ("painless/text/clean.painless", "painless/text/material.painless")
EXPRESSIONS = {"nothing": "x", "redact": "redact(x)", "clean": "clean(x)", "clean and judge": "isMaterial(clean(x))"}
ROUNDS = 7


def texts_in(folder: Path) -> list[str]:
    records = (json.loads(line) for file in sorted(folder.glob("*.jsonl.gz")) for line in gzip.open(file))  # noqa: SIM115
    return [text[:16000] for record in records if (text := record.get("body") or record.get("description"))]


def seconds(cluster: clusters.Cluster, expression: str, texts: list[str]) -> float:
    functions = assets.painless(*FILES, **redaction.template_values(settings.parse({})))
    script = {"source": f"{functions}String x = ctx.remove('x'); ctx.done = [{expression}].size();"}
    start = time.perf_counter()
    for at in range(0, len(texts), 1000):
        docs = [{"_source": {"x": text}} for text in texts[at : at + 1000]]
        cluster.request(
            "POST", "/_ingest/pipeline/_simulate", {"pipeline": {"processors": [{"script": script}]}, "docs": docs}
        )
    return time.perf_counter() - start


def main(folder: Path) -> None:
    cluster, texts = clusters.connect(), texts_in(folder)
    rounds = [{name: seconds(cluster, code, texts) for name, code in EXPRESSIONS.items()} for _ in range(ROUNDS)]
    best = {name: min(times[name] for times in rounds) for name in EXPRESSIONS}
    print(f"{len(texts):,} texts, {sum(map(len, texts)):,} characters, best of {ROUNDS}")
    for name, taken in best.items():
        print(f"{name:16} {taken:6.2f} s {taken / best['nothing']:5.1f}x")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
