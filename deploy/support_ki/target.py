"""What kind of cluster this is, and so what it can do. Nothing else decides that."""

from dataclasses import dataclass
from typing import Literal

from support_ki.cluster import Cluster

Kind = Literal["hosted", "serverless", "sandbox"]


@dataclass(frozen=True)
class Target:
    kind: Kind
    version: tuple[int, int] = (9, 4)
    licence: str = "enterprise"

    @property
    def elastic(self) -> bool:
        """Transforms and ES|QL exist."""
        return self.kind != "sandbox"

    @property
    def inference(self) -> bool:
        """The inference processor and `semantic_text` work."""
        return self.elastic and self.licence in ("enterprise", "trial")

    @property
    def watcher(self) -> bool:
        return self.kind == "hosted" and self.licence != "basic"

    @property
    def enforces_access_lists(self) -> bool:
        return self.elastic and self.licence in ("platinum", "enterprise", "trial")


def detect(cluster: Cluster) -> Target:
    about = cluster.request("GET", "/")["version"]
    major, minor = (int(part) for part in about["number"].split(".")[:2])
    if about.get("distribution") == "opensearch":
        return Target("sandbox", (major, minor), "none")
    if about.get("build_flavor") == "serverless":
        return Target("serverless", (major, minor))
    licence = cluster.request("GET", "/_license")["license"]
    return Target("hosted", (major, minor), licence["type"] if licence["status"] == "active" else "basic")
