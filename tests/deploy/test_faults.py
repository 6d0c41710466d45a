"""Whichever request fails, the next deploy converges, and no KI is lost.

By default a seeded few are tried. SUPPORT_KI_ALL_FAULTS=1 tries every request, which takes an hour or more.
"""

import contextlib
import os
import random

from support_ki.errors import KiError

OPENAI = {"service": "openai", "name": "gpt-test"}


def faults_for(requests, few):
    """The connection dies at a request, as when the process is killed; or a write is done and only its reply lost."""
    every = [(position, "refuse") for position in range(len(requests))]
    every += [(position, "lose") for position, request in enumerate(requests) if request.writes]
    telling = [(at, how) for at, how in every if requests[at].writes and requests[at].parts[0] != "_scripts"]
    if not os.environ.get("SUPPORT_KI_ALL_FAULTS"):
        return random.Random(5).sample(telling, few)
    print(f"{len(requests)} requests, {len(every)} faults, of which {len(telling)} at writes other than scripts")
    return sorted(every, key=lambda fault: (fault not in telling, not requests[fault[0]].writes, fault[1] == "lose"))


def requests_of(site, action):
    site.double.requests.clear()
    action()
    return list(site.double.requests)


def interrupt(site, action, position, how):
    def fault(_):
        sent = len(site.double.requests) - 1
        return how if sent == position or (sent > position and how == "refuse") else None

    site.double.requests.clear()
    site.double.fault = fault
    with contextlib.suppress(KiError):
        action()
    site.double.fault = lambda _: None
    at = site.double.requests[min(position, len(site.double.requests) - 1)]
    print(how, position, at, flush=True)
    return at


def assert_converged(site, at):
    plan = site.plan()
    assert plan.changes == [], at
    assert site.installed() == {r.key for r in plan.blueprint.resources if r.kind not in ("alias", "manifest")}, at
    assert [watch["active"] for watch in site.elasticsearch.watches.values()] == [True], at
    assert {transform["state"] for transform in site.elasticsearch.transforms.values()} == {"started"}, at
    assert site.world.cluster.request("GET", f"/{site.name}-state/_doc/canary", missing_ok=True) is None, at


def test_a_first_deploy_and_an_uninstall_that_are_cut_off_are_finished_by_the_next(hosted):
    def uninstall():
        hosted.uninstall(delete_data=True)

    hosted.environment["OPENAI_API_KEY"] = "sk-test"
    hosted.configure(model=OPENAI, embedding=OPENAI)
    deploying, removing = (
        faults_for(requests_of(hosted, hosted.deploy), 2),
        faults_for(requests_of(hosted, uninstall), 2),
    )
    for number, fault in enumerate(deploying):
        at = interrupt(hosted, hosted.deploy, *fault)
        if any(request.writes for request in hosted.double.requests[: fault[0] + 1]):
            hosted.deploy()
            assert_converged(hosted, (at, fault))
            at = interrupt(hosted, uninstall, *removing.pop()) if removing else None
            uninstall()
        assert hosted.installed() == set(), (number, at)
    assert removing == []


def test_an_upgrade_that_is_cut_off_is_finished_by_the_next_and_loses_no_ki(hosted):
    def next_version():
        version = "b" if hosted.world.given.get("model", {}).get("name") == "a" else "a"
        hosted.configure(model=OPENAI | {"name": version}, embedding=OPENAI | {"name": version})

    hosted.environment["OPENAI_API_KEY"] = "sk-test"
    next_version()
    hosted.deploy()
    hosted.run()
    kis = hosted.world.kis()
    next_version()
    for fault in faults_for(requests_of(hosted, hosted.deploy), 2):
        next_version()
        at = interrupt(hosted, hosted.deploy, *fault)
        assert hosted.world.kis() == kis, (at, fault)
        [watch] = [one["watch"] for one in hosted.elasticsearch.watches.values() if one["active"]]
        assert f"index/{watch['actions']['b_cases']['index']['index']}" in hosted.installed(), (at, fault)
        if any(request.writes for request in hosted.double.requests[: fault[0] + 1]):
            hosted.deploy()
            assert_converged(hosted, (at, fault))
            assert hosted.world.kis() == kis, (at, fault)
        else:
            next_version()
