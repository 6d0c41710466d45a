from tests.support.world import ANSWER, CONFIRMATION, event


def test_huge_cases_give_kis_beside_ordinary_ones(world):
    line = "2026-10-29T04:10:00Z INFO replayed one more segment of the write-ahead log\n"
    ending = "2026-10-29T04:11:00Z ERROR Too many open files\npassword=Tail5ecret"
    log = f"It stops.\n{line * (10 * 2**20 // len(line))}{ending}"
    issues = [f"BUG-{n}" for n in range(500)]
    world.add_cases([f"ordinary-{n}" for n in range(20)])
    world.add_case("log", ("customer", log), ("support", ANSWER), description=log[1:])
    world.add_case("links", linked_issues=issues)
    world.put("issues", *({"id": key, "title": f"Fault {key}", "body": "The export fails. " * 200} for key in issues))
    world.add_case("events", ("support", ANSWER))
    world.put("feed", *(event("events", f"e{n}", "customer", f"Attempt {n} failed with E42.") for n in range(9998)))
    world.put("feed", event("events", "last", "customer", CONFIRMATION))

    report = world.deploy().run()

    assert (report["generated"], report["failed"]) == (23, 0)
    assert max(map(len, world.model.prompts)) < world.settings["budget"]["evidence_chars"] + 4000
    assert all(len("\n".join(ki["content"])) <= 4000 for ki in world.kis().values())
    [of_log], [of_events] = ([p for p in world.model.prompts if f"Export {key} " in p] for key in ("log", "events"))
    assert "Too many open files" in of_log and "Tail5ecret" not in of_log
    assert ANSWER in of_events and CONFIRMATION in of_events
    assert "cut short" in world.lines("log")["MISSING_EVIDENCE"]
    assert "events cut from the middle" in world.lines("events")["MISSING_EVIDENCE"]
    assert "more links not followed" in world.lines("links")["MISSING_EVIDENCE"]
