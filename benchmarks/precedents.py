"""MRR@10 of a precedent search for a case's subject, with extractive KIs.

The lexical figure is that of `search`. The hybrid one is a stand-in: a small embedding model runs outside the cluster,
and the fusion of esql_templates/find_cases.esql is repeated here, since the sandbox has no ES|QL.
"""

from collections import Counter
from statistics import fmean

import numpy
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer, Truncation

from benchmarks.corpus import deployed
from benchmarks.figures import print_table
from support_ki.agent import bounds
from support_ki.agent.lookups import Lookups

MODEL = "Xenova/all-MiniLM-L6-v2"
TEXTS = {
    "as deployed": lambda ki: ki["semantic"],
    "the title": lambda ki: ki["title"].partition(": ")[2],
    "as deployed, and the fix": lambda ki: f"{ki['semantic']} {ki.get('fix', '')}",
    "the whole KI": lambda ki: " ".join(ki["content"]),
}


class Embedder:
    def __init__(self):
        self._tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json")).compile()
        self._model = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"))

    def __call__(self, text):
        ids = numpy.array([self._tokenizer.encode(text, padding=None, truncation=Truncation(256)).ids])
        given = {"input_ids": ids, "attention_mask": numpy.ones_like(ids), "token_type_ids": numpy.zeros_like(ids)}
        vector = self._model.run(None, given)[0][0].mean(axis=0)
        return vector / numpy.linalg.norm(vector)


def lexical_rows(world, number, text):
    """The first branch: KIs and raw cases in one ranking, each as its case's number and whether it is a KI."""
    words = [{"match": {"search_text": {"query": text, "boost": bounds.KI_BOOST}}}]
    words += [{"match": {field: text}} for field in ("subject", "description")]
    body = {"size": bounds.CANDIDATES, "_source": ["case_number", "kind"], "query": {"bool": {"should": words}}}
    hits = world.cluster.search(f"{world.name},{world.index('cases')}", body)["hits"]["hits"]
    rows = [(hit["_source"].get("case_number"), "kind" in hit["_source"]) for hit in hits]
    return [row for row in rows if row[0] not in (None, number)]


def fused(lexical, semantic, constant=bounds.RANK_CONSTANT, weight=bounds.SEMANTIC_WEIGHT):
    scores = Counter({row: 1 / (constant + rank) for rank, row in enumerate(lexical, 1)})
    scores.update({(number, True): weight / (constant + rank) for rank, number in enumerate(semantic, 1)})
    return list(dict.fromkeys(number for (number, _), _ in scores.most_common()))


def semantic_rankings(embed, texts, queries):
    numbers, vectors = list(texts), numpy.array([embed(text) for text in texts.values()])
    nearest = {number: numpy.argsort(-(vectors @ query))[: bounds.CANDIDATES] for number, query in queries.items()}
    return {number: [numbers[at] for at in places if numbers[at] != number] for number, places in nearest.items()}


def reciprocal_rank(found, number, wanted):
    others = [other for other in found if other != number][:10]
    return next((1 / rank for rank, other in enumerate(others, 1) if other in wanted), 0)


def main(corpus):
    asked = {number: corpus.subjects[number] for number in corpus.precedents}
    with deployed(corpus, "bench-precedents") as world:
        lookups, kis = Lookups(world.cluster, world.settings), world.kis()
        found = {n: [hit["case_number"] for hit in lookups.search(text, limit=11)] for n, text in asked.items()}
        rows = {number: lexical_rows(world, number, text) for number, text in asked.items()}
    rankings = {"Lexical, by `search`": found, "Lexical, as in the query": {n: fused(rows[n], []) for n in asked}}
    embed = Embedder()
    queries = {number: embed(text) for number, text in asked.items()}
    for name, text_of in TEXTS.items():
        semantic = semantic_rankings(embed, {number: text_of(ki) for number, ki in kis.items()}, queries)
        rankings[f"Semantic alone, {name}"] = semantic
        rankings[f"Hybrid, {name}"] = {n: fused(rows[n], semantic[n]) for n in asked}
        if name == "as deployed":
            rankings["Hybrid, with ten semantic hits"] = {n: fused(rows[n], semantic[n][:10]) for n in asked}
            rankings["Hybrid, with FUSE's defaults"] = {n: fused(rows[n], semantic[n], 60, 1) for n in asked}
    parts = {"Tuning": asked.keys() - corpus.held_out, "Held out": asked.keys() & corpus.held_out, "All": asked}

    def mrr(ranked, part):
        return f"{fmean(reciprocal_rank(ranked[number], number, corpus.precedents[number]) for number in part):.3f}"

    table = [[name, *(mrr(ranked, part) for part in parts.values())] for name, ranked in rankings.items()]
    header = ["Ranking", *(f"{name} ({len(part)})" for name, part in parts.items())]
    print_table(f"Precedents: MRR@10, with {MODEL} as a stand-in for the cluster's embeddings", header, table)
