"""Print the words per CPU second of xrenner's rules on a folder of GUM. It runs in its own Python:

python -m venv peer && peer/bin/pip install --no-deps xrenner==2.2.1.1 xmltodict six numpy
"""

import sys
import time
from pathlib import Path

from xrenner import Xrenner


def main(folder: Path) -> None:
    resolver = Xrenner("eng", "GUM", rule_based=True, no_seq=True)
    words, seconds = 0, 0.0
    for path in sorted(folder.glob("*.conllu")):
        rows = [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()]
        text = "\n".join("\t".join([*row[:8], "_", "_"] if len(row) == 10 else row) for row in rows)
        start = time.process_time()
        try:
            resolver.analyze(text + "\n", "none")
        except Exception as error:
            print(f"xrenner fails on {path.name}, which is left out: {error!r}", file=sys.stderr)
            continue
        seconds += time.process_time() - start
        words += sum(row[0].isdigit() for row in rows)
    print(words / seconds)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
