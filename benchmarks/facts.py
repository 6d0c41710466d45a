"""Whether the tools' results hold the facts that each question needs, and what it costs to reach them.

Each arm follows its route, and stops at the first turn after which all patterns in the question's `facts` have matched
a result. For a symptom, it goes on to the right case only if its search found that.
"""

import csv
import re
from pathlib import Path
from statistics import fmean

from benchmarks.figures import compact, count, print_table
from benchmarks.traces import Script, input_tokens

QUESTIONS = Path(__file__).with_name("questions.csv")
ARMS = ("raw", "whole case", "both")


def routes(script, question):
    """Each arm's longest trace."""
    number = question["case"]
    case, text = script.ours("get_case", number=number), script.ours("read_case", number=number)
    if question["workflow"] == "investigation":
        return script.baselines([], number) | {"both": [[case], [text]]}
    theirs, ours = script.find(question["question"])
    traces = script.baselines([theirs], number)
    if not hit_for(number, theirs):
        traces = {"raw": [[script.mapping], theirs], "whole case": [theirs]}
    hit = hit_for(number, ours)
    return traces | {"both": [ours, *([] if not hit else [[case], [text]] if hit["outcome"] else [[text]])]}


def hit_for(number, turn):
    return next((row for row in turn[0].rows if row["case_number"] == number), None)


def shortest(trace, question):
    """The turns up to the facts, or None if the route lacks them. Other cases' hits and articles do not count."""
    seen = ""
    for place, (step, *_) in enumerate(trace, 1):
        seen += compact([row for row in step.rows if row.get("case_number") in (None, question["case"])])
        if all(re.search(fact, seen, re.IGNORECASE) for fact in question["facts"].split(" || ")):
            return trace[:place]
    return None


def main(world):
    script, rows = Script(world), []
    with QUESTIONS.open(newline="") as file:
        asked = [(question, routes(script, question)) for question in csv.DictReader(file)]
    for workflow in ("investigation", "support q&a"):
        some = [(question, traces) for question, traces in asked if question["workflow"] == workflow]
        for arm in ARMS:
            cut = [(question, shortest(traces[arm], question), traces[arm]) for question, traces in some]
            tokens = fmean(input_tokens(t or whole, script.fixed[arm] + count(q["question"])) for q, t, whole in cut)
            turns = [len(trace) for _, trace, _ in cut if trace]
            missed = " ".join(question["case"] for question, trace, _ in cut if not trace)
            rows.append([workflow, arm, f"{len(turns)} of {len(cut)}", turns.count(1), round(tokens), missed])
    header = ["Workflow", "Arm", "All facts reached", "In the first turn", "Mean input tokens", "Missed"]
    print_table("Facts by question, in a scripted trace with no host prompt", header, rows)
