"""The page and the server, in a real browser where there is one."""

import http.client
import shutil
import threading
from html.parser import HTMLParser

import pytest
from trees import STORY

import antecede
from antecede.api.resolver import load_model
from antecede.api.server import Classroom

TEXT = "Susan visited Robert. They cooked dinner. It was raining, so she stayed."
HOSTILE = (
    "Susan wrote </script><img src=x onerror=document.title=1> and <b>her</b> &amp; {{ 7 }} "
    "\x1b[2J left."
)


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="needs the extra `test-more`")
    path = next(
        filter(None, map(shutil.which, ["chromium", "google-chrome", "chromium-browser"])), None
    )
    if path is None:
        pytest.skip("needs Chromium or Chrome on the PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser):
    page, faults = browser.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    yield page
    page.close()
    assert not faults


@pytest.fixture(scope="module")
def server():
    with Classroom(0, load_model(None), "builtin") as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def mention(page, text):
    return page.locator(".mention").get_by_text(text, exact=True).first


def test_a_page_fetches_nothing_and_holds_the_text_once_per_document(run, story):
    class Tags(HTMLParser):
        def handle_starttag(self, tag, attributes):
            found.append((tag, dict(attributes)))

    found = []
    Tags().feed(run("resolve", story, story, "--to", "html").stdout)
    assert [tag for tag, _ in found if tag in ("html", "section")] == ["html", "section", "section"]
    assert not any({"src", "href"} & attributes.keys() for _, attributes in found)


def test_choosing_a_split_anaphor_joins_its_members_and_explains(page, resolve):
    page.set_content(resolve(TEXT).to("html"))
    assert mention(page, "They").get_attribute("data-label") == "#2 = #0+#1"
    assert mention(page, "It").get_attribute("data-label") == "expletive"
    mention(page, "They").click()
    assert (page.locator(".links path").count(), page.locator(".related").all_inner_texts()) == (
        2,
        ["Susan", "Robert"],
    )
    assert "Members, each judged by itself" in page.inner_text(".explanation")


def test_it_works_by_keyboard(page, resolve):
    page.set_content(resolve(TEXT).to("html"))
    chosen = []
    for key in ("Tab", "Tab"):  # The list of people comes first.
        page.keyboard.press(key)
    for key in ("Enter", "n", "p", "ArrowRight"):
        page.keyboard.press(key)
        chosen.append(page.inner_text(".chosen"))
    assert chosen == ["Susan", "she", "Susan", "Robert"]


def test_markup_and_escape_codes_stay_text(page, resolver):
    page.set_content(resolver.resolve(HOSTILE, id="<i>").to("html"))
    for span in page.locator(".mention").all():
        span.dispatch_event("click")
        assert page.locator("img, i, .text b").count() == 0
    assert (page.text_content(".text").strip(), page.title()) == (
        HOSTILE.replace("\x1b", "\\x1b"),
        "Antecede",
    )


def test_a_notebook_shows_the_page_in_a_frame(page, resolve):
    page.set_content(resolve(TEXT)._repr_html_())
    frame = page.frame_locator("iframe")
    mention(frame, "she").click()
    assert "Susan ✓ chosen" in frame.locator(".explanation").inner_text()


def test_a_gold_file_shows_the_differences(page, story, tmp_path):
    (other := tmp_path / "other.conllu").write_text(
        STORY.replace("(e1-person-1)", "(e2-person-1)").replace(
            "expl\t_\t_", "expl\t_\tNonReferring=expletive"
        )
    )
    (found,), (gold,) = antecede.read(other), antecede.read(story)
    page.set_content(found.to_html(gold))
    page.keyboard.press("d")
    assert page.locator(".mention.wrong").all_inner_texts() == ["her"]
    assert "wrong link. Gold: The vet" in page.inner_text(".explanation")
    assert page.inner_text(".mention.gold") == "The vet"


def test_the_differences_are_counted_and_stepped_through_both_ways(page, story, tmp_path):
    (other := tmp_path / "other.conllu").write_text(STORY.replace("(e1-person-1)", "(e2-person-1)"))
    (found,), (gold,) = antecede.read(other), antecede.read(story)
    page.set_content(found.to_html(gold))
    seen = []
    for name in ("Next", "Next", "Previous"):
        page.get_by_role("button", name=f"{name} difference").click()
        seen.append((page.inner_text(".chosen"), page.inner_text("nav output")))
    assert seen == [("her", "1 of 2"), ("It", "2 of 2"), ("her", "1 of 2")]


def test_reasons_are_sentences_with_the_numbers_a_click_away(page, resolve):
    page.set_content(resolve("Susan met Mary. She left.").to("html"))
    mention(page, "She").click()
    assert "Why not “Mary”?" in page.inner_text(".explanation")
    assert "first_pass" not in page.inner_text(".explanation")
    page.get_by_text("The numbers").first.click()
    assert "first_pass" in page.inner_text(".explanation")


def test_people_are_listed_and_quotations_marked(page, resolve):
    page.set_content(resolve('"I am late," said Susan.\n\n"So am I," said Robert.').to("html"))
    marks = page.locator(".text .speaker").all()
    assert [mark.get_attribute("data-label") for mark in marks] == ["Susan", "Robert"]
    page.get_by_text("People (2)").click()
    assert page.locator(".cast svg path").count() == 2
    page.locator(".cast").get_by_role("button", name="Robert").click()
    assert "Robert (person, masculine, singular)" in page.inner_text(".explanation")


def test_a_bridge_is_drawn(page):
    resolver = antecede.load(bridging=True, thresholds={"bridge": 0.15})
    page.set_content(resolver.resolve("We bought an old house. The roof leaks.").to("html"))
    mention(page, "The roof").click()
    assert (page.locator(".to-bridge").count(), page.inner_text(".related")) == (1, "an old house")


def test_on_a_phone_the_chosen_word_stays_in_sight(page, resolve):
    page.set_viewport_size({"width": 390, "height": 700})
    page.set_content(resolve(f"{TEXT} " * 8).to("html"))
    for _ in range(14):
        page.keyboard.press("ArrowRight")
        word, panel = (page.locator(part).bounding_box() for part in (".chosen", ".explanation"))
        assert 0 <= word["y"] <= panel["y"] - word["height"]


@pytest.fixture
def classroom(page, server):
    page.goto(f"http://127.0.0.1:{server.server_port}/")
    return page


def settled(page):
    page.wait_for_selector("main[aria-busy=false]", state="attached")


def submit(page, text):
    page.fill("textarea", text)
    page.get_by_role("button", name="Resolve").click()
    settled(page)


def test_a_detector_that_stands_in_gives_its_own_reason(classroom):
    submit(classroom, "The train stopped. It was raining.")
    classroom.select_option("[name=expletive]", "lappin-leass")
    settled(classroom)
    assert classroom.inner_text("[role=status]").startswith("1 changed: “It” was expletive")
    mention(classroom, "It").click()
    assert "No, by the rule lappin-leass" in classroom.inner_text(".explanation")


@pytest.mark.parametrize("rule", ["vieira-poesio", "same-head"])
def test_a_rule_for_descriptions_leaves_pronouns_alone(classroom, rule):
    submit(classroom, "Susan lost her map. She sighed.")
    classroom.select_option("[name=discourse-new]", rule)
    settled(classroom)
    assert classroom.locator(".mention.old").all_inner_texts() == ["her", "She"]


@pytest.mark.parametrize(
    ("text", "message"),
    [("ab " * 7_000, "21,000 characters"), (" ", "Type or paste")],
    ids=range(2),
)
def test_too_much_or_nothing_gets_a_message_and_is_kept(classroom, text, message):
    submit(classroom, text)
    assert message in classroom.inner_text("[role=alert]")
    assert classroom.input_value("textarea") == text


def test_a_reload_or_a_step_back_keeps_the_text_and_its_result(classroom):
    def shown():
        settled(classroom)
        return classroom.input_value("textarea"), classroom.text_content(".text").strip()

    submit(classroom, "Susan left.")
    classroom.fill("textarea", "Robert came.")
    classroom.reload()
    assert shown() == ("Robert came.", "Robert came.")
    classroom.go_back()
    classroom.wait_for_selector(".mention:text-is('Susan')")
    assert shown() == ("Susan left.", "Susan left.")


def test_a_slider_has_a_name_says_what_changed_and_goes_back(classroom, server):
    submit(classroom, "The train stopped. It was raining.")
    slider = classroom.get_by_role("slider", name="call it expletive (expletive)")
    slider.fill("0.995")
    settled(classroom)
    assert "“It” was expletive" in classroom.inner_text("[role=status]")
    classroom.get_by_role("button", name="Set expletive to its default").click()
    settled(classroom)
    assert float(slider.input_value()) == server.model.thresholds.expletive
    assert "and is expletive" in classroom.inner_text("[role=status]")


def test_a_wait_is_shown(classroom, server):
    with server.busy:
        classroom.get_by_role("button", name="Resolve").click()
        assert classroom.inner_text("[role=status]") == "Resolving…"
    settled(classroom)
    assert classroom.inner_text("[role=status]") == "Nothing changed."


def test_algorithms_are_compared_with_their_steps(classroom):
    submit(classroom, "Peter met Robert. He smiled.")
    classroom.get_by_label("nearest").check()
    settled(classroom)
    assert classroom.inner_text(".differ").split() == ["≠", "He", "Peter", "Robert"]
    classroom.locator(".differ summary").click()
    assert "is the nearest that agrees" in classroom.inner_text(".differ")


def test_a_class_can_type_switch_a_detector_and_move_a_threshold(page, server):
    page.goto(f"http://127.0.0.1:{server.server_port}/")
    page.fill("textarea", "The train stopped. It was raining.")
    page.get_by_role("button", name="Resolve").click()
    page.wait_for_selector(
        ".mention[data-label=expletive]:text-is('It') >> xpath=..//*[text()='The train']"
    )
    page.select_option("[name=expletive]", "off")
    page.wait_for_selector(".mention[data-label=expletive]", state="detached")
    page.fill("textarea", "Susan lost her map.")
    page.locator("[name=link-threshold]").fill("0.35")
    page.wait_for_selector(".mention.old:text-is('her')")


@pytest.mark.parametrize(
    ("method", "path", "body", "headers", "status"),
    [
        ("POST", "/", "text=It+rained.&integration=ilp", {}, 200),
        ("POST", "/", "text=", {}, 200),
        ("POST", "/", "link-threshold=nan", {}, 400),
        ("POST", "/", "integration=guess", {}, 400),
        ("POST", "/", "text=" + "a+" * 11_000, {}, 400),
        ("POST", "/", None, {"Content-Length": "9000000"}, 413),
        ("GET", "/", None, {"Host": "elsewhere.example"}, 403),
        ("POST", "/", "", {"Origin": "https://elsewhere.example"}, 403),
        ("GET", "/manifest.json", None, {}, 404),
    ],
    ids=range(9),
)
def test_the_server_is_local_and_refuses_what_is_not_for_it(
    server, method, path, body, headers, status
):
    assert server.server_address[0] == "127.0.0.1"
    connection = http.client.HTTPConnection(*server.server_address)
    connection.request(method, path, body, headers)
    assert connection.getresponse().status == status
    connection.close()
