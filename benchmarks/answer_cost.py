"""Input tokens per answer, as scripted traces over the held-out cases, with extractive KIs."""

from statistics import fmean, median

from benchmarks.corpus import deployed
from benchmarks.figures import compact, count, print_table
from benchmarks.traces import Script, input_tokens

HOST_PROMPTS = (0, 2000, 5000)


def investigation(script, number):
    traces = script.baselines([], number) | {"both": script.read_ki(number)}
    return f"What happened in case {number}, and what comes next?", traces


def precedent(script, number, subject, same):
    """Each arm goes on with a true precedent if it found one, and else with its first hit."""
    turns = script.find(subject, without=number)
    theirs, ours = (min(turn[0].rows, key=lambda hit: hit["case_number"] not in same) for turn in turns)
    traces = script.baselines([turns[0]], theirs["case_number"])
    # A hit with no KI holds no answer.
    text = [] if ours["outcome"] else [[script.ours("read_case", number=ours["case_number"])]]
    traces["both"] = [turns[1], *text]
    traces["both, reads the KI"] = [turns[1], *(text or script.read_ki(ours["case_number"]))]
    return f"Have we seen this? {subject}", traces


def print_costs(title, asked, fixed):
    def mean(arm, host):
        opening = host + fixed[arm.partition(",")[0]]
        return fmean(input_tokens(traces[arm], opening + count(question)) for question, traces in asked)

    rows = [
        [
            arm,
            f"{fmean(len(traces[arm]) + 1 for _, traces in asked):.1f}",
            *(f"{mean(arm, host):,.0f} ({mean(arm, host) / mean('raw', host) - 1:+.0%})" for host in HOST_PROMPTS),
        ]
        for arm in asked[0][1]
    ]
    header = ["Arm", "Model calls", *(f"Host prompt of {host:,}" for host in HOST_PROMPTS)]
    print_table(f"{title} ({len(asked)} questions): mean input tokens in a scripted trace", header, rows)


def main(corpus):
    numbers = sorted(corpus.held_out)
    with deployed(corpus, "bench-answers") as world:
        script = Script(world)
        asked = [investigation(script, number) for number in numbers]
        searched = [
            precedent(script, number, corpus.subjects[number], corpus.precedents[number])
            for number in numbers
            if number in corpus.precedents
        ]
    with_ki = [each for each in asked if len(each[1]["both"]) == 1]
    by_size = sorted(asked, key=lambda each: each[1]["whole case"][0][0].tokens)
    print_costs("Investigation", asked, script.fixed)
    print_costs("Investigation, cases with a KI", with_ki, script.fixed)
    print_costs("Investigation, the longest tenth", by_size[-len(asked) // 10 :], script.fixed)
    print_costs("Support Q&A", searched, script.fixed)
    print(f"\nInstructions and tools: {compact(script.fixed)}")
    for name, some in (("all cases", asked), ("cases with a KI", with_ki)):
        print(f"Median look-up with its call, {name}: {median(traces['both'][0][0].tokens for _, traces in some):.0f}")
