from support_ki import loading


def test_all_real_cases_pass_the_pipeline_and_a_second_run_does_nothing(world, shared):
    world.configure(selection={"recent_days": "all"})
    loading.load(world.cluster, world.settings, [shared / "data/titanium"])
    first = world.deploy().run()
    assert (first["generated"] + first["deferred"], first["failed"], first["pending"]) == (1500, 0, {})
    kis = world.kis()
    assert max(len("\n".join(ki["content"])) for ki in kis.values()) <= 4000

    second = world.run()
    assert (second["model_calls"], second["generated"], second["reused"]) == (0, 0, 0)
    assert world.kis() == kis
