"""Runs each of the agent's tools once."""

import re

from support_ki import Json
from support_ki.deployer.planning import Plan
from support_ki.errors import KiError
from support_ki.resource import Resource

_MADE_UP = {
    "string": "export",
    "integer": 1,
    "float": 1.0,
    "boolean": False,
    "date": "2020-01-01T00:00:00Z",
    "array": ["1"],
}


def in_elasticsearch(plan: Plan, index: str) -> list[str]:
    """Before the tools at work are replaced: their new queries, over an index with the new mapping."""
    alias = re.compile(rf'(?<=[ ,"]){re.escape(plan.blueprint.facts.names.kis)}(?=[ ,"]|$)')
    tools = plan.blueprint.of_kind("tool")
    for tool in tools:
        source, *commands = re.split(r"(?=\s*\|)", tool.body["configuration"]["query"], maxsplit=1)
        body = {
            "query": "".join([alias.sub(index, source), *commands]),
            "params": [{name: value} for name, value in _arguments(tool).items()],
        }
        plan.cluster.request("POST", "/_query", body, params={"allow_partial_results": False})
    return [f"{len(tools)} ES|QL queries ran"] * bool(tools)


def in_kibana(plan: Plan) -> list[str]:
    """Also shows that this Kibana belongs to this cluster."""
    tools = plan.blueprint.of_kind("tool")
    for tool in tools:
        assert plan.site.kibana
        body = {"tool_id": tool.name, "tool_params": _arguments(tool)}
        results = plan.site.kibana.request("POST", "/api/agent_builder/tools/_execute", body)["results"]
        # A failing query still has status 200.
        if errors := [result["data"].get("message") for result in results if result["type"] == "error"]:
            raise KiError(
                f"The tool `{tool.name}` fails in Kibana, so the schedule was left as it was: {errors[0]} "
                "Check that this Kibana belongs to the cluster, and that its key may read the KIs and the sources."
            )
    return [f"{len(tools)} tools ran in Kibana"] * bool(tools)


def _arguments(tool: Resource) -> Json:
    params = tool.body["configuration"]["params"]
    return {name: param.get("defaultValue", _MADE_UP[param["type"]]) for name, param in params.items()}
