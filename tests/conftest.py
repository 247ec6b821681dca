import gc
import io
import os
import subprocess
import sys
from functools import cache
from pathlib import Path
from unittest.mock import patch

import pytest
from command import in_process
from hypothesis import HealthCheck, settings
from places import ROOT
from trees import STORY, parsed

import antecede
from antecede.features.context import Knowledge
from antecede.parsing.builtin.parser import BuiltinParser
from antecede.resolver.stages.mentions import mention_table
from antecede.resolver.storage import read_model
from antecede.shipped import RESOLVER

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=int(os.environ.get("ANTECEDE_EXAMPLES", "100")),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

SLOW_FIXTURES = {
    "shared",
    "browser",
    "plain_install",
    "trained",
    "importance",
    "study",
    "networked",
}
"""They read corpora, start processes or train, so the tests that use them need no mark."""


def pytest_itemcollected(item):
    if SLOW_FIXTURES.intersection(item.fixturenames):
        item.add_marker("slow")


def pytest_collection_finish():
    """Or else the collector walks torch, spaCy and whole corpora again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def shared():
    """A folder with `corpora`, `scorer-cases` and `format-samples`: see docs/architecture.md."""
    folder = Path(os.environ.get("ANTECEDE_SHARED", ROOT.parent / "shared"))
    if not (folder / "corpora").is_dir():
        pytest.skip("needs the corpora: set ANTECEDE_SHARED to the folder that holds them")
    return folder


@pytest.fixture(scope="session", autouse=True)
def shipped_model_read_once():
    """Reading it takes a third of a second, and nothing changes a model."""
    once = cache(read_model)

    def read(folder, *options):
        return (once if folder == RESOLVER else read_model)(folder, *options)

    with patch("antecede.api.resolver.read_model", read):
        yield


@pytest.fixture(scope="session", autouse=True)
def same_words_parsed_once():
    """Several tests parse GUM's dev set, and many the same few texts."""
    known, chosen = {}, BuiltinParser._chosen

    def once(parser, rows, parts):
        key = parser, rows.tobytes(), str(parts)
        if key not in known:
            known[key] = chosen(parser, rows, parts)
        return known[key].copy()

    with patch.object(BuiltinParser, "_chosen", once):
        yield


@pytest.fixture
def few_trees(monkeypatch):
    """A tenth as many, which each learn ten times as fast. That is enough for a toy corpus."""
    import lightgbm

    def train(settings, data, rounds, *, real=lightgbm.train, **rest):
        rate = min(10 * settings.get("learning_rate", 0.1), 1)
        return real(settings | {"learning_rate": rate}, data, max(rounds // 10, 2), **rest)

    monkeypatch.setattr(lightgbm, "train", train)


@pytest.fixture
def quick_charts(monkeypatch):
    """Laying out labels and embedding a font take longer than a toy study."""
    from antecede.api.findings import charts

    monkeypatch.setattr(charts, "_MOST_BARS", 1)
    monkeypatch.setitem(charts._STYLE, "pdf.use14corefonts", True)


@pytest.fixture(scope="session")
def resolver():
    return antecede.load()


@pytest.fixture(scope="session")
def resolve(resolver):
    return resolver.resolve


@pytest.fixture(scope="session")
def knowledge():
    return Knowledge.load(RESOLVER)


@pytest.fixture(scope="session")
def mention(knowledge):
    """The last mention with the given words, in a document written as in `trees`."""

    def find(trees, words):
        mentions = mention_table(parsed(trees), knowledge).mentions
        return [found for found in mentions if found.text == words][-1]

    return find


@pytest.fixture
def story(tmp_path):
    path = tmp_path / "story.conllu"
    path.write_text(STORY)
    return path


@pytest.fixture(scope="session")
def without_torch(tmp_path_factory):
    """A folder that hides it, as in a plain install. spaCy would import it in every process."""
    folder = tmp_path_factory.mktemp("without-torch")
    (folder / "torch.py").write_text("raise ModuleNotFoundError('hidden', name='torch')\n")
    return folder


@pytest.fixture
def plain_install(without_torch, monkeypatch):
    """The processes that a test starts find no torch."""
    monkeypatch.setenv("PYTHONPATH", str(without_torch), prepend=os.pathsep)


@pytest.fixture
def run(tmp_path, request):
    """Run the command in a scratch folder. No run may end in a traceback.

    `stdin` is text or bytes. `process=True` starts a process, which takes a second or more.
    """

    def in_a_process(module, arguments, stdin, folder):
        request.getfixturevalue("plain_install")
        command = [sys.executable, "-m", module, *arguments]
        return subprocess.run(command, input=stdin, capture_output=True, cwd=folder, check=False)

    def command(*arguments, stdin="", process=False, module="antecede"):
        start = in_a_process if process else in_process
        data = stdin.encode() if isinstance(stdin, str) else stdin
        done = start(module, [*map(str, arguments)], data, tmp_path)
        done.stdout, done.stderr = map(_as_text, (done.stdout, done.stderr))
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return command


def _as_text(output):
    return io.TextIOWrapper(io.BytesIO(output), encoding="utf-8").read()
