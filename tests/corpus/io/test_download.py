import io
import tarfile
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from trees import STORY

from antecede import InputError
from antecede.corpus.io.download import CORPORA, fetch

SPLITS = "## dev\n * GUM_news_a\n * GUM_reddit_b\n## test2\n * GENTLE_c\n## train\n * GUM_bio_d\n"
REPOSITORIES = {
    "gum": {
        "splits.md": SPLITS,
        "LICENSE.md": "terms",
        **{f"dep/GUM_{name}.conllu": STORY for name in ("news_a", "reddit_b", "bio_d")},
        **{f"coref/ontogum/conllu/GUM_{n}.conllu": STORY for n in ("news_a", "reddit_b", "bio_d")},
        "dep/../../GUM_outside.conllu": STORY,
    },
    "ewt": {"en_ewt-ud-dev.conllu": STORY, "LICENSE.txt": "terms", "stats.xml": ""},
    "litbank": {"coref/conll/1_tale_brat.conll": "", "original/1_tale.txt": ""},
    "gumbridge": {
        f"{name}.tsv": ""
        for name in ("data/dev/GUM_news_a", "data/dev/GUM_reddit_b", "pilot/dev/GUM_news_a")
    },
    "gap": {"gap-test.tsv": "", "gap_scorer.py": "", "LICENSE": "terms"},
    "winobias": {
        "LICENSE": "terms",
        **{f"WinoBias/wino/data/{name}": "" for name in ("a_type1.txt.dev", "jobs.txt")},
    },
}


@pytest.fixture
def host(tmp_path, monkeypatch):
    for name, files in REPOSITORIES.items():
        corpus = CORPORA[name]
        path = tmp_path / "site" / corpus.repository / "archive" / f"{corpus.commit}.tar.gz"
        path.parent.mkdir(parents=True)
        with tarfile.open(path, "w:gz") as archive:
            for file, text in files.items():
                member = tarfile.TarInfo(f"top/{file}")
                member.size = len(text)
                archive.addfile(member, io.BytesIO(text.encode()))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize(
    ("name", "files"),
    [
        ("gum", ["LICENSE.md", "dev/GUM_news_a.conllu", "train/GUM_bio_d.conllu"]),
        ("ewt", ["LICENSE.txt", "dev.conllu"]),
        ("litbank", ["1_tale_brat.conll"]),
        ("ontogum", ["LICENSE.md", "dev/GUM_news_a.conllu", "train/GUM_bio_d.conllu"]),
        ("gumbridge", ["dev/GUM_news_a.tsv"]),
        ("gap", ["LICENSE", "gap-test.tsv"]),
        ("winobias", ["LICENSE", "a_type1.txt.dev"]),
    ],
)
def test_a_corpus_is_unpacked_once(host, tmp_path, name, files):
    folder = fetch(name, tmp_path / "cache", host)
    found = sorted(path for path in (tmp_path / "cache").rglob("*") if path.is_file())
    assert found == [folder / file for file in files]
    assert fetch(name, tmp_path / "cache", f"{host}/gone") == folder


def test_a_failed_download_leaves_nothing(host, tmp_path):
    with pytest.raises(InputError, match=r"could not be fetched.*404"):
        fetch("ewt", tmp_path / "cache", f"{host}/gone")
    assert list((tmp_path / "cache").iterdir()) == []


def test_the_command_shows_the_licence_and_prints_the_folder(host, run, tmp_path):
    done = run("corpus", "get", "gum", "--cache", "cache", "--host", host)
    assert "non-commercial" in done.stderr
    assert (tmp_path / done.stdout.strip() / "dev/GUM_news_a.conllu").read_text() == STORY
