"""No folder of source grows into a heap."""

from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_no_folder_has_over_twenty_source_files():
    sizes = Counter(
        str(path.parent.relative_to(ROOT))
        for package in ("claims", "memoryweb", "review")
        for path in (ROOT / package).rglob("*.py")
        if path.name != "__init__.py" and path.parent.parent.name != "management"
    )
    sizes.update(str(path.parent.relative_to(ROOT)) for path in ROOT.glob("templates/**/*.html"))
    assert {folder: size for folder, size in sizes.items() if size > 20} == {}
