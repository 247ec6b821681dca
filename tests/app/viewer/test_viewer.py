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
    page.keyboard.press("Tab")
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


def test_a_class_can_type_switch_a_detector_and_move_a_threshold(page, server):
    page.goto(f"http://127.0.0.1:{server.server_port}/")
    page.fill("textarea", "The train stopped. It was raining.")
    page.click("button")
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
