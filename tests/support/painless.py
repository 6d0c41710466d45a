"""Runs Painless for real, through the simulate API."""

from support_ki import assets


def simulate(cluster, source, docs, params=None):
    """The documents after the script. A script error fails the test and shows the engine's report."""
    script = {"source": source, "params": params or {}}
    body = {"pipeline": {"processors": [{"script": script}]}, "docs": [{"_source": doc} for doc in docs]}
    results = cluster.request("POST", "/_ingest/pipeline/_simulate", body)["docs"]
    errors = [result["error"] for result in results if "error" in result]
    assert not errors, errors[0]
    return [result["doc"]["_source"] for result in results]


def call(cluster, files, expression, inputs, params=None, **values):
    """The value of an expression over the functions in `files`, for each input as `x`."""
    source = assets.painless(*files, **values) + f"\ndef x = ctx.remove('x'); ctx.value = {expression};"
    return [doc["value"] for doc in simulate(cluster, source, [{"x": x} for x in inputs], params)]
