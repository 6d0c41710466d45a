"""Checked Knowledge Indicators for support cases, built inside Elasticsearch."""

from typing import Any

Json = dict[str, Any]
