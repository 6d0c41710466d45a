"""What a KI offers to a search."""

from support_ki.agent.lookups import Lookups
from tests.support.world import ANSWER, CONFIRMATION


def test_a_dotted_name_is_found_by_its_part_and_a_version_only_whole(shared_world):
    talk = ("support", ANSWER), ("customer", "It now throws javax.net.ssl.SSLHandshakeException on 5.3.1 as well.")
    shared_world.add_case("dotted", *talk)
    shared_world.run("dotted")
    search = Lookups(shared_world.cluster, shared_world.settings).search
    assert [[hit["case_number"] for hit in search(text)] for text in ("SSLHandshakeException", "5.3.1", "5.3.2")] == [
        ["dotted"],
        ["dotted"],
        [],
    ]


def test_a_linked_issues_title_is_embedded_but_neither_a_mentioned_ones_nor_the_fix(shared_world):
    issue = {"state": "Closed", "fix_versions": ["2.0"]}
    shared_world.put("issues", issue | {"id": "EXP-1", "title": "Linked"}, issue | {"id": "EXP-2", "title": "Named"})
    shared_world.model.reply = lambda _: {"summary": "It fails.", "resolution_or_current_state": "Upgraded."}
    shared_world.add_case("7", ("support", "This may be EXP-2."), ("customer", CONFIRMATION), linked_issues=["EXP-1"])
    shared_world.run("7")
    ki = shared_world.ki("7")
    assert ki["semantic"] == "Export 7 fails Linked It fails."
    assert ki["fix"] == "Upgraded. || issue EXP-1 (Closed, fix 2.0) || issue EXP-2 (Closed, fix 2.0, only mentioned)"
