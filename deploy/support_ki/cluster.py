"""One connection to Elasticsearch or the sandbox, in plain JSON and with no automatic retry."""

import base64
import os
from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import quote, urlencode

import elastic_transport as transport
import orjson
from elastic_transport.client_utils import parse_cloud_id, url_to_node_config

from support_ki import Json
from support_ki.errors import KiError, WrongUse


class ClusterError(KiError):
    """The cluster refused a request."""

    def __init__(self, request: str, status: int, body: Any) -> None:
        self.status, self.body = status, body
        error = body.get("error", {}) if isinstance(body, dict) else {}
        self.type, self.reason = root_cause(error)
        super().__init__(f"{request} failed with status {status}: {self.reason or self.type or 'no reason given'}")


class Unreachable(KiError):
    """No answer came, so a write may or may not have happened."""


class Cluster:
    def __init__(self, node: transport.NodeConfig, authorization: str | None = None) -> None:
        self.url = f"{node.scheme}://{node.host}:{node.port}{node.path_prefix}"
        self.authorization = authorization
        self._node = transport.Urllib3HttpNode(node.replace(connections_per_node=80))

    def request(
        self,
        method: str,
        path: str,
        body: Any = None,
        *,
        params: Mapping[str, Any] | None = None,
        timeout: float = 120,
        missing_ok: bool = False,
    ) -> Any:
        """Send a request and return the parsed reply, or None for a 404 with `missing_ok`. Bytes go as NDJSON."""
        content_type = "application/x-ndjson" if isinstance(body, bytes) else "application/json"
        headers = transport.HttpHeaders({"accept": "application/json", "content-type": content_type})
        if self.authorization:
            headers["authorization"] = self.authorization
        query = urlencode({key: str(v).lower() if isinstance(v, bool) else v for key, v in (params or {}).items()})
        data = body if body is None or isinstance(body, bytes) else orjson.dumps(body)
        try:
            meta, raw = self._node.perform_request(method, path + ("?" + query) * bool(query), data, headers, timeout)
        except transport.TransportError as error:
            raise Unreachable(f"No answer from {self.url}: {error.message} Check the URL and the network.") from None
        if meta.status == 404 and missing_ok:
            return None
        reply = orjson.loads(raw) if raw and "json" in (meta.mimetype or "") else {}
        if meta.status >= 300:
            raise ClusterError(f"{method} {path}", meta.status, reply)
        return reply

    def search(self, index: str, body: Json) -> Json:
        """Search, and fail where the answer would be partial."""
        reply: Json = self.request("POST", path(index, "_search"), body, params={"allow_partial_search_results": False})
        return reply

    def bulk(self, index: str, lines: Iterable[Json], *, timeout: float = 120, **params: Any) -> list[Json]:
        """Send action and document lines, and return each item's result, with `error` where it failed."""
        body = b"".join(orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE) for line in lines)
        if not body:
            return []
        reply = self.request("POST", path(index, "_bulk"), body, params=params, timeout=timeout)
        return [result for item in reply["items"] for result in item.values()]


def path(*parts: str) -> str:
    """A URL path in which each part stays one segment."""
    return "".join("/" + quote(part, safe=",*") for part in parts)


def root_cause(error: Any) -> tuple[str, str]:
    """The type and reason of the innermost cause in an error reply."""
    if not isinstance(error, dict):
        return "", str(error)
    while inner := error.get("caused_by") or next((shard["reason"] for shard in error.get("failed_shards", [])), None):
        error = inner
    return str(error.get("type", "")), str(error.get("reason") or "")


def at(url: str, authorization: str | None = None) -> Cluster:
    try:
        return Cluster(url_to_node_config(url, use_default_ports_for_scheme=True), authorization)
    except ValueError:
        raise WrongUse("ELASTICSEARCH_URL must look like https://host:port.") from None


def connect(environment: Mapping[str, str] = os.environ) -> Cluster:
    """Connect as the environment says."""
    if url := environment.get("ELASTICSEARCH_URL"):
        return at(url, _authorization(environment))
    if cloud_id := environment.get("ELASTICSEARCH_CLOUD_ID"):
        host, port = parse_cloud_id(cloud_id).es_address or ("", 0)
        return at(f"https://{host}:{port}", _authorization(environment))
    raise KiError(
        "No cluster is named. Set ELASTICSEARCH_URL or ELASTICSEARCH_CLOUD_ID, or start one with `support-ki sandbox up`."
    )


def _authorization(environment: Mapping[str, str]) -> str | None:
    if key := environment.get("ELASTICSEARCH_API_KEY"):
        return f"ApiKey {key}"
    if user := environment.get("ELASTICSEARCH_USERNAME"):
        pair = f"{user}:{environment.get('ELASTICSEARCH_PASSWORD', '')}"
        return f"Basic {base64.b64encode(pair.encode()).decode()}"
    return None
