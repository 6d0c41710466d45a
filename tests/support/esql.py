"""Elastic's own ES|QL parser, in a Python 3.12 from conda-forge that is installed on first use."""

import asyncio
import json
import subprocess
from pathlib import Path

from filelock import FileLock

from support_ki.sandbox.install import cache_folder

PARSER = "detection-rules-esql-py==0.1.0"


def interpreter():
    cache = cache_folder()
    prefix = cache / PARSER.replace("==", "-")
    python, complete = prefix / "bin/python", prefix / ".complete"
    with FileLock(cache / "esql-parser.lock"):
        if not complete.exists():
            asyncio.run(_install_python(prefix, cache))
            subprocess.run([python, "-m", "pip", "install", "--quiet", PARSER], check=True, stdout=subprocess.DEVNULL)
            complete.touch()
    return python


async def _install_python(prefix, cache):
    import rattler

    records = await rattler.solve(
        ["conda-forge"],
        ["python 3.12.*", "pip"],
        gateway=rattler.Gateway(cache_dir=cache / "repodata"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=cache / "packages", show_progress=False)


def faults(checks):
    """What is wrong with each `{"query", "fields"}` on Elasticsearch 9.4; `fields` maps each name to its type."""
    script = Path(__file__).with_name("esql_faults.py")
    done = subprocess.run([interpreter(), "-I", script], input=json.dumps(checks), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


if __name__ == "__main__":
    print(interpreter())
