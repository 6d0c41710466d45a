"""Counting and printing."""

import json
import time

from rs_bpe.bpe import openai

count = openai.o200k_base().count


def compact(value):
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def timed(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def print_table(title, header, rows):
    """As Markdown."""
    lines = [header, ["---"] * len(header), *rows]
    cells = [[f"{cell:,}" if isinstance(cell, int) else cell for cell in line] for line in lines]
    print(f"\n{title}\n", *(f"| {' | '.join(line)} |" for line in cells), sep="\n", flush=True)
