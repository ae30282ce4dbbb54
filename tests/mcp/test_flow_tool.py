from tests.flows.pages import ADA, GOAL, GRACE, registration


def test_a_run_is_saved_and_replayed_with_approval(call, site):
    run_id = call("run", goal=GOAL, url=registration(site), values=ADA, approve=True).data["run_id"]
    assert 'type "{email}" in textbox "Email"' in call("flow", action="save", name="member", run_id=run_id)
    assert "member: Register a member (takes name, email, city)" in call("flow", action="list")
    assert "(commits)" in call("flow", action="show", name="member")
    paused = call("flow", action="replay", name="member", values=GRACE).data
    assert (paused["status"], site.posted()) == ("needs_approval", [ADA])
    assert call("run", resume=paused["run_id"], approve=True).data["status"] == "done"
    assert site.posted() == [ADA, GRACE]
    assert "deleted" in call("flow", action="delete", name="member")
    assert "Flows saved: 0" in call("flow", action="list")


def test_a_client_names_flows_and_no_other_file(call):
    for name in ("config.toml", "../config", "/tmp/flow.toml", ""):
        assert "cannot name a flow" in call("flow", action="delete", name=name)
