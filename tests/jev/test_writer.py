import json

import pytest

from tests.support.site import Reply, page

FORM = "<form method=post action=/sent><label>Name <input name=name></label>{}<button>Send</button></form>"
ARTICLE = page("Rail policy", "<p>Staff travel in second class.</p><p>Tickets are booked two weeks ahead.</p>")


def contact(label="Message"):
    form = FORM.format(f"<label>{label} <textarea name=text></textarea></label>")
    return {"/": page("Contact", form), "/sent": page("Thanks", "<p role=status>Your message was sent.</p>")}


@pytest.fixture
def writer(other_site, monkeypatch):
    """`writer(reply)` sets what the model says; the requests that it got are in the list returned."""
    monkeypatch.setenv("JEVELIN_WRITER_URL", other_site.url + "/v1")
    monkeypatch.setenv("JEVELIN_WRITER_MODEL", "small")

    def says(content, status=200):
        content = content if isinstance(content, str | list | None) else json.dumps(content)
        reply = {"choices": [{"message": {"content": content}}], "usage": {"total_tokens": 40}}
        other_site.serve({"/v1/chat/completions": Reply(json.dumps(reply), status)})
        return other_site.requests

    return says


@pytest.mark.parametrize(
    ("goal", "label"),
    [
        ("Write a short message thanking them for the fast delivery and send it", "Message"),
        ("Send a polite note asking about opening hours", "Anything else?"),
        ("Write a haiku about autumn in the comment box and send it", "Comment"),
    ],
)
def test_composed_text_is_typed_and_approved_like_any_other(site, writer, agent_with, goal, label):
    asked, agent = writer({"text": "Many thanks, and see you soon."}), agent_with()
    paused = agent.run(goal, site.serve(contact(label)), values={"name": "Ada"})
    assert paused.status == "needs_approval", paused.detail
    assert paused.commitment.values[label] == "Many thanks, and see you soon."
    result = agent.resume(paused.run_id, approve=True)
    assert result.done, result.detail
    assert site.posted() == [{"name": "Ada", "text": "Many thanks, and see you soon."}]
    assert (len(asked), asked[0].form["reasoning_effort"], result.usage.tokens) == (1, "none", 40)


def test_given_text_never_goes_to_the_writer(site, writer, agent_with):
    asked = writer({"text": "Made up."})
    result = agent_with().run('Write a message "See you at nine" and send it', site.serve(contact()), approve=True)
    assert result.done and (site.posted()[0]["text"], asked) == ("See you at nine", [])


def test_without_a_writer_the_run_pauses_for_the_text(site, agent):
    paused = agent.run("Write a friendly message about the weather and send it", site.serve(contact()), approve=True)
    assert (paused.status, paused.missing, paused.steps) == ("needs_value", ["message"], [])
    assert agent.resume(paused.run_id, values={"message": "Sunny here."}).done
    assert site.posted()[0]["text"] == "Sunny here."


@pytest.mark.parametrize(("content", "status"), [(None, 200), ("no JSON", 200), ({"text": ""}, 200), ("", 401)])
def test_a_failing_writer_types_nothing(site, writer, agent_with, content, status):
    writer(content, status)
    result = agent_with().run("Write a short message and send it", site.serve(contact()), approve=True)
    assert (result.status, result.reason, result.steps) == ("error", "provider_error", [])


def test_a_failure_inside_a_200_reply_is_told_as_the_provider_gave_it(site, other_site, writer, agent_with):
    failure = {"error": {"code": 402, "message": "Out of credit"}}
    other_site.serve({"/v1/chat/completions": Reply(json.dumps({"choices": [failure]}))})
    result = agent_with().run("Write a short message and send it", site.serve(contact()), approve=True)
    assert (result.reason, len(other_site.requests)) == ("provider_error", 1)
    assert "Out of credit" in result.detail and "Add credit" in result.next_step


def test_content_may_come_in_parts(site, writer, agent_with):
    writer([{"type": "text", "text": '{"text": "Many'}, {"type": "text", "text": ' thanks."}'}])
    paused = agent_with().run("Write a short message and send it", site.serve(contact()))
    assert paused.commitment.values["Message"] == "Many thanks."


def test_a_prose_answer_rests_on_a_quotation_and_sees_no_secret(site, writer, agent_with):
    asked = writer({"text": "Go second class, and book early.", "quotes": ["Staff travel in second class."]})
    url = site.serve({"/": page("Home", "<a href=/rail>Rail policy</a>"), "/rail": ARTICLE + "<p>Token: s3cr3t-9</p>"})
    result = agent_with().run("Summarize the Rail policy in two sentences", url, values={"token": "s3cr3t-9"})
    assert result.done and result.answer == "Go second class, and book early."
    assert "Staff travel in second class." in result.evidence[-1]
    assert "two weeks" in asked[0].body and "s3cr3t" not in asked[0].body


def test_prose_that_the_page_does_not_bear_out_is_not_done(site, writer, agent_with):
    writer({"text": "Fly first class.", "quotes": ["Staff fly first class."]})
    result = agent_with().run("Summarize this page", site.serve({"/": ARTICLE}))
    assert (result.status, result.reason, result.answer) == ("stuck", "unverified", None)


def test_without_a_writer_a_prose_answer_pauses(site, run):
    result = run("Summarize this page", site.serve({"/": ARTICLE}))
    assert result.status == "needs_value" and "JEVELIN_WRITER_MODEL" in result.detail
