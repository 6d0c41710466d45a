"""Finds and renders the data files: pipelines, scripts, templates, presets and the sample."""

import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import orjson
import yaml

if TYPE_CHECKING:
    import jinja2

_PACKAGE = Path(__file__).parent
# A wheel holds the asset folders under data/; a checkout has them at its top.
ROOT = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent.parent

_INCLUDE = re.compile(r"^// include: (\S+)$", re.MULTILINE)
_COMMENT_OR_INDENT = re.compile(r"^[ \t]*(?://.*\n|\n)?", re.MULTILINE)


def text(name: str) -> str:
    return (ROOT / name).read_text("utf-8")


def parse_yaml(source: str) -> Any:
    return yaml.load(source, getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def render(asset: str, /, **values: Any) -> str:
    """Fill in `<< value >>` and `<% block %>`; these delimiters leave `{{ }}` to Mustache."""
    return _jinja().get_template(asset).render(values)


def render_yaml(asset: str, /, **values: Any) -> Any:
    """Render a YAML asset. Values go in through the `json` filter, so that they stay values."""
    return parse_yaml(render(asset, **values))


def painless(*files: str, **values: Any) -> str:
    """Join scripts, with each `// include: path` put in front once, and without comment lines.

    Only `*.painless.j2` files go through Jinja. They exist for regular expressions, which cannot come from `params`.
    """
    sources: dict[str, str] = {}

    def add(name: str) -> None:
        if name not in sources:
            source = render(name, **values) if name.endswith(".j2") else text(name)
            for included in _INCLUDE.findall(source):
                add(included)
            sources[name] = source

    for file in files:
        add(file)
    return _COMMENT_OR_INDENT.sub("", "\n".join(sources.values()))


@cache
def _jinja() -> "jinja2.Environment":
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(ROOT),
        undefined=jinja2.StrictUndefined,
        variable_start_string="<<",
        variable_end_string=">>",
        block_start_string="<%",
        block_end_string="%>",
        comment_start_string="<#--",
        comment_end_string="--#>",
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["json"] = _json_in_yaml
    return environment


def _json_in_yaml(value: Any) -> str:
    """JSON is YAML, but for a few characters that YAML refuses or takes for a line break."""
    encoded = orjson.dumps(value).decode()
    return re.sub("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]", lambda odd: f"\\u{ord(odd[0]):04x}", encoded)
