"""`memoryweb gateway` as a process, on a store of its own."""

import sqlite3
import subprocess
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from claims.errors import MemorywebError
from memoryweb.workers import own_command


@contextmanager
def gateway(home: Path, upstream: str, limit: int) -> Iterator[str]:
    """Yields its address. Once the block ends, the ledger is complete."""
    command = own_command("gateway", "--port", "0", "--upstream", upstream, "--limit", str(limit))
    environment = {"HOME": str(home), "MEMORYWEB_HOME": str(home)}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            if not (url := process.stdout.readline().strip().partition("=")[2]):
                raise MemorywebError("The gateway did not start.")
            yield url
        finally:
            process.terminate()


def ledger_rows(home: Path) -> list[sqlite3.Row]:
    with closing(sqlite3.connect(home / "store.sqlite3", timeout=30)) as store:
        store.row_factory = sqlite3.Row
        return store.execute(
            "SELECT * FROM gateway_exchange WHERE session <> '' ORDER BY id"
        ).fetchall()
