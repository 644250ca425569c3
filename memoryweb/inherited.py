"""Keep another project's settings from being taken for ours.

An agent starts `digest` and `mcp` with its project's environment, where `DATABASE_URL` is that
project's database. They use a general name only if it is known to lead to the owner's store.
"""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from memoryweb import environment

STARTED_BY_AGENTS = ("digest", "mcp")
_MARKS = "addresses"  # a folder in the store's, with an empty file for each address that is ours


def ignore_foreign_addresses() -> None:
    """Call it before the settings are read."""
    home = environment.home()
    name, url = environment.address("DATABASE_URL")
    # A store on PostgreSQL that an earlier release made has no mark yet, and no SQLite file.
    is_unmarked = not (home / _MARKS).exists() and not (home / "store.sqlite3").exists()
    if name == "DATABASE_URL" and is_unmarked and _holds_a_store(url):
        return
    for general, own in environment.OWN_NAMES.items():
        name, url = environment.address(general)
        if name == general and url and not _mark(home, url).exists():
            os.environ[own] = ""


def remember_addresses() -> None:
    """Call it once the store has opened, which shows that the database is ours.

    A broker proves nothing of itself, so it is marked only beside a database of ours.
    """
    urls = [environment.address(general)[1] for general in environment.OWN_NAMES]
    for url in filter(None, urls if urls[0] else ()):
        with suppress(OSError):
            mark = _mark(environment.home(), url)
            mark.parent.mkdir(exist_ok=True)
            mark.touch()


def hide_celerys_variables(broker_url: str) -> None:
    """Celery reads `CELERY_RESULT_BACKEND` and its kin by itself, over what we configure."""
    for name in [name for name in os.environ if name.startswith("CELERY_")]:
        del os.environ[name]
    os.environ["MEMORYWEB_BROKER_URL"] = broker_url  # for the workers that this process starts


def _mark(home: Path, url: str) -> Path:
    # A slow hash, because the address may hold a password.
    digest = hashlib.pbkdf2_hmac("sha256", os.fsencode(url), os.fsencode(home), 20_000)
    return home / _MARKS / digest.hex()[:16]


def _holds_a_store(url: str) -> bool:
    if not url.startswith(("postgres://", "postgresql://")):
        return False
    try:
        import psycopg
    except ImportError:
        return False
    with suppress(psycopg.Error), psycopg.connect(url, connect_timeout=2) as connection:
        found = connection.execute("SELECT to_regclass('claims_stalethread')").fetchone()
        return bool(found and found[0])
    return False
