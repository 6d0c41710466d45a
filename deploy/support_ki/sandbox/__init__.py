"""A local OpenSearch on loopback, which runs the product's real Painless, pipelines and search templates."""

from support_ki.sandbox.process import Sandbox

__all__ = ["Sandbox"]
