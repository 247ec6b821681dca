"""Fetch a pinned version of a public corpus into a cache."""

import re
import shutil
import tarfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path, PurePosixPath
from typing import IO, cast
from urllib.error import URLError
from urllib.request import urlopen

from tqdm import tqdm

from antecede.corpus.errors import InputError
from antecede.corpus.io.atomic import new_folder

HOST = "https://github.com"
_GUM_LICENCE = (
    "Annotation CC BY 4.0. Some texts are for non-commercial use only: see its LICENSE file."
)
_LICENCE_FILE = r"(LICENSE(?:\.\w+)?)"
_FAILURES = (OSError, ValueError, EOFError, HTTPException, tarfile.TarError, zlib.error)


def _split_gum(folder: Path) -> None:
    """Sort the documents by `splits.md`. Reddit's come without their text, and are left out."""
    split = ""
    for line in (folder / "splits.md").read_text(encoding="utf-8").splitlines():
        if line.startswith("#"):
            split = line.strip("# ").lower()
        elif (name := re.search(r"GUM_(?!reddit)\w+", line)) and split in ("train", "dev", "test"):
            (folder / split).mkdir(exist_ok=True)
            (folder / f"{name[0]}.conllu").rename(folder / split / f"{name[0]}.conllu")
    for unsorted in [*folder.glob("*.conllu"), folder / "splits.md"]:
        unsorted.unlink()


@dataclass(frozen=True, slots=True)
class Corpus:
    repository: str
    commit: str
    licence: str
    wanted: str
    """A pattern for the paths to keep, beside a licence. Its last group is each one's new name."""
    arrange: Callable[[Path], None] = lambda _: None


CORPORA = {
    "gum": Corpus(
        "amir-zeldes/gum",
        "72ce5ac1",
        _GUM_LICENCE,
        r"dep/(GUM_\w+\.conllu)|(splits\.md)",
        _split_gum,
    ),
    "ewt": Corpus(
        "UniversalDependencies/UD_English-EWT",
        "15d613d8",
        "CC BY-SA 4.0.",
        r"en_ewt-ud-(\w+\.conllu)",
    ),
    "litbank": Corpus("dbamman/litbank", "3e50db0f", "CC BY 4.0.", r"coref/conll/([\w-]+\.conll)"),
    "ontogum": Corpus(
        "amir-zeldes/gum",
        "72ce5ac1",
        _GUM_LICENCE,
        r"coref/ontogum/conllu/(GUM_\w+\.conllu)|(splits\.md)",
        _split_gum,
    ),
    "gumbridge": Corpus(
        "lauren-lizzy-levine/gumbridge",
        "bfe271b",
        "A part of GUM 12: annotation CC BY 4.0, and some texts for non-commercial use only.",
        r"data/((?:train|dev|test)/GUM_(?!reddit)\w+\.tsv)",
    ),
    "gap": Corpus(
        "google-research-datasets/gap-coreference", "83135f2", "Apache-2.0.", r"(gap-\w+\.tsv)"
    ),
    "winobias": Corpus(
        "uclanlp/corefBias", "0bce984", "MIT.", r"WinoBias/wino/data/(\w+\.txt\.(?:dev|test))"
    ),
}


def fetch(name: str, cache: Path, host: str = HOST) -> Path:
    """The corpus's folder. It is fetched once, and appears whole or not at all."""
    corpus = CORPORA[name]
    folder = cache / f"{name}-{corpus.commit}"
    if folder.is_dir():
        return folder
    url = f"{host.rstrip('/')}/{corpus.repository}/archive/{corpus.commit}.tar.gz"
    with new_folder(folder) as unpacked:
        try:
            with (
                urlopen(url, timeout=60) as response,
                tqdm.wrapattr(response, "read", desc=name, disable=None) as stream,
            ):
                _unpack(cast(IO[bytes], stream), corpus, unpacked)
            corpus.arrange(unpacked)
        except _FAILURES as error:
            cause = error.reason if type(error) is URLError else error
            raise InputError(
                f"{url}: the corpus could not be fetched ({cause}). Check the connection and try "
                "again, or name a mirror with --host."
            ) from None
    return folder


def _unpack(stream: IO[bytes], corpus: Corpus, folder: Path) -> None:
    """Only plain files whose paths fit the pattern are written, and under plain names."""
    with tarfile.open(fileobj=stream, mode="r|gz") as archive:
        for member in archive:
            name = "/".join(PurePosixPath(member.name).parts[1:])
            found = re.fullmatch(f"{corpus.wanted}|{_LICENCE_FILE}", name)
            if found and member.isfile() and (content := archive.extractfile(member)):
                (path := folder / found[found.lastindex or 0]).parent.mkdir(exist_ok=True)
                with path.open("wb") as file:
                    shutil.copyfileobj(content, file)
    if all(path.stem in ("LICENSE", "splits") for path in folder.iterdir()):
        raise ValueError("the archive has none of its documents")
