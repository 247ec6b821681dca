"""What stands in for the downloads, a cluster and a browser."""

import json
import threading
from contextlib import contextmanager
from dataclasses import asdict, replace
from functools import cache, partial
from http.client import HTTPConnection
from pathlib import Path
from unittest.mock import patch

import nltk
from docs.stand_ins import VARIABLES
from threadpoolctl import threadpool_limits

from antecede.api.classroom.server import Classroom
from antecede.corpus.io.download import CORPORA
from antecede.rebuild import everyday, inputs
from antecede.resolver.neural.settings import PRESETS
from antecede.shipped import RESOLVER

SCHEDULER = "tcp://host:8786"


@contextmanager
def cluster():
    from distributed import LocalCluster

    local = {"protocol": "tcp", "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(n_workers=1, threads_per_worker=1, processes=False, **local) as own:
        yield own.scheduler_address
        assert own.scheduler.n_tasks, "the cluster was given no work"


@contextmanager
def visitor():
    """Fetches the page from the server that starts meanwhile, and then stops that."""
    statuses, serve = [], Classroom.serve_forever

    def visit(server):
        try:
            connection = HTTPConnection(*server.server_address, timeout=60)
            connection.request("GET", "/")
            statuses.append(connection.getresponse().status)
        finally:
            server.shutdown()

    def serve_one(server):
        threading.Thread(target=visit, args=[server], daemon=True).start()
        serve(server, poll_interval=0.01)

    with patch.object(Classroom, "serve_forever", serve_one):
        yield statuses


def use_toy_corpora(monkeypatch, folder):
    """`corpus get` finds each in its cache."""
    monkeypatch.setenv("ANTECEDE_CACHE", str(cached := folder / "cache"))
    cached.mkdir()
    for name, corpus in CORPORA.items():
        (cached / f"{name}-{corpus.commit}").symlink_to(folder / VARIABLES.get(name, "corpus"))
    for module in ("shipped", "rebuild.inputs"):
        monkeypatch.setattr(f"antecede.{module}.PLURALS", folder / "package/plurals.tsv")
        monkeypatch.setattr(f"antecede.{module}.EVERYDAY", folder / "package/everyday")
    monkeypatch.setattr(everyday, "EVERYDAY", folder / "package/everyday")


@cache
def _encoder(folder, **sizes):
    import tiny_bert

    return str(tiny_bert.write(folder / f"encoder-{len(sizes)}", **sizes))


def use_untrained_encoders(monkeypatch, folder):
    """The one for the shipped network has that encoder's widths, and passes for it."""
    from antecede.resolver.neural import embeddings, encoder, link_storage

    shipped = json.loads((RESOLVER / "network.json").read_bytes())["encoding"]

    def pretrained(name, *rest, **options):
        name = name if Path(name).is_dir() else _encoder(folder)
        return embeddings.pretrained(name, *rest, **options)

    def frozen(encoding, device):
        if encoding.checksum != shipped["checksum"]:
            return encoder.FrozenEncoder(encoding, device)
        wide = _encoder(folder, width=768, layers=5, heads=12)
        found = encoder.FrozenEncoder(replace(encoding, name=wide), device)
        found.encoding = encoding
        return found

    monkeypatch.setitem(PRESETS, "small", replace(PRESETS["small"], steps=2))
    monkeypatch.setattr(encoder, "pretrained", pretrained)
    monkeypatch.setattr(embeddings, "_frozen", cache(pretrained))
    monkeypatch.setattr(link_storage, "FrozenEncoder", frozen)
    monkeypatch.setattr("huggingface_hub.snapshot_download", lambda *_, **__: _encoder(folder))


def list_toy_inputs(monkeypatch, folder):
    """The recipe's manifest has their checksums."""
    listed = inputs.listed().values()
    sums = (own.checksum(own.paths(own.folder(folder / "CORPORA"))) for own in listed)
    entries = [asdict(own) | {"sha256": found} for own, found in zip(listed, sums, strict=True)]
    (folder / "inputs.json").write_text(json.dumps(entries))
    monkeypatch.setattr(inputs, "MANIFEST", folder / "inputs.json")
    monkeypatch.setattr(nltk.data, "path", [])
    # On a busy machine, LightGBM's threads spend most of their time waiting for each other.
    monkeypatch.setattr("antecede.rebuild.recipe.threadpool_limits", lambda _: threadpool_limits(1))
    monkeypatch.setattr("antecede.features.resources.lexicon_building._CLASSES", {"b": 2, "n": 4})


def use_untrained_stanza(monkeypatch, folder):
    """It cuts the text at spaces."""
    import stanza

    english = {"lang_name": "English", "tokenize": {"a": {}}, "packages": {"default": {}}}
    (folder / "resources.json").write_text(json.dumps({"en": english}))
    made = partial(stanza.Pipeline, tokenize_pretokenized=True, download_method=None)

    def pipeline(language, processors):
        own = {"tokenize": "a", processors.split(",")[-1]: "default"}
        return made(language, str(folder), processors=own)

    monkeypatch.setattr(stanza, "Pipeline", pipeline)
