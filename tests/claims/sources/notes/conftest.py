import pytest

from tests.claims.sources.files import read


@pytest.fixture
def note(tmp_path):
    return lambda text, name="a/b/c/a.md", **conventions: read(tmp_path / name, text, **conventions)


@pytest.fixture
def entries(note):
    """Each turn's first line, with the day or days of its entry."""

    def shown(entry):
        return entry and "..".join(dict.fromkeys(map(str, (entry.first, entry.last))))

    def of(*arguments, **conventions):
        turns = note(*arguments, **conventions).turns
        return {turn.text.partition("\n")[0]: shown(turn.entry) for turn in turns}

    return of
