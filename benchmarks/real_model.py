"""What the checks make of a real model's replies, on a seeded draw of real cases.

    python -m benchmarks.real_model CORPUS MODEL_URL FIRST LAST [LOG]

It takes the eligible cases FIRST to LAST of the draw. Cases 0 to 29 were used to tune the prompt. LOG gets each prompt,
reply and KI as a line of JSON, for reading.
"""

import itertools
import json
import random
import statistics
import sys
import tempfile
from collections import Counter
from pathlib import Path

from rs_bpe.bpe import openai

from support_ki import cluster as clusters
from support_ki import loading
from support_ki.tick.estimate import dry_run
from support_ki.tick.run import Run
from tests.conftest import remove_all
from tests.support.model import evidence_in
from tests.support.world import World

NAME = "bench-model"
count_tokens = openai.o200k_base().count


def generate(world, number):
    """One case through the real pipeline, with what the model was asked and said."""
    session, exchange = world.session(), {"case": number}
    complete = session.model.complete

    def recorded(prompt, schema):
        exchange.update(prompt=prompt, reply=complete(prompt, schema))
        return exchange["reply"]

    session.model.complete = recorded
    Run(session, [number]).once()
    return exchange | {"ki": world.ki(number)}


def quotes_in(reply):
    offered = [reply["root_cause_quote"], reply["outcome_quote"], *(one["quote"] for one in reply["hypotheses"])]
    return [quote for quote in offered if quote.strip()]


def stands_in(quote, prompt):
    """Counted here because the pipeline looks only for the quotes that a claim needs."""
    words, evidence = ("".join(filter(str.isalnum, text.lower())) for text in (quote, evidence_in(prompt)))
    return words in evidence


def report(exchanges):
    made = [one for one in exchanges if one["ki"]]
    found = [stands_in(quote, one["prompt"]) for one in made for quote in quotes_in(json.loads(one["reply"]))]
    print(f"replies that gave a KI: {len(made)} of {len(exchanges)}")
    print(f"quotes that stand in the evidence: {sum(found)} of {len(found)}")
    print("repairs:", dict(Counter(repair for one in made for repair in one["ki"]["generation"]["repairs"])))
    for field in ("root_cause_status", "technical_outcome"):
        print(f"{field}:", dict(Counter(one["ki"][field] for one in made)))
    texts = {
        "prompt": [one["prompt"] for one in made],
        "reply": [one["reply"] for one in made],
        "KI": ["\n".join(one["ki"]["content"]) for one in made],
        "embedded text": [one["ki"]["semantic"] for one in made],
    }
    for what, samples in texts.items():
        print(f"median {what}: {statistics.median(map(count_tokens, samples))} tokens")
    print(f"characters per prompt token: {len(''.join(texts['prompt'])) / sum(map(count_tokens, texts['prompt'])):.2f}")


def main(corpus, url, first, last, log=None):
    cluster = clusters.connect()
    remove_all(cluster, NAME)
    with tempfile.TemporaryDirectory() as folder:
        world = World(cluster, NAME, Path(folder)).configure(model={"url": url, "name": "default"})
        loading.load(cluster, world.settings, [Path(corpus)])
        world.deploy()
        hits = cluster.search(world.index("cases"), {"size": 10000, "_source": False})["hits"]["hits"]
        numbers = sorted(hit["_id"] for hit in hits)
        random.Random(7).shuffle(numbers)
        eligible = (number for number in numbers if dry_run(world.session(), [number])["calls"])
        exchanges = []
        for number in itertools.islice(eligible, int(first), int(last) + 1):
            exchanges.append(generate(world, number))
            if log:
                Path(log).write_text("".join(json.dumps(one) + "\n" for one in exchanges))
    remove_all(cluster, NAME)
    report(exchanges)


if __name__ == "__main__":
    main(*sys.argv[1:])
