"""Where the checkout and the stored fixtures are."""

from pathlib import Path

ROOT = Path(__file__).parent.parent
STORED = ROOT / "tests" / "stored"
