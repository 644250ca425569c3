"""The product's settings, in an environment where no test can reach the developer's own data.

MEMORYWEB_TEST_DATABASE_URL and MEMORYWEB_TEST_BROKER_URL move the suite to PostgreSQL and Redis.
"""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

_SCRUBBED = ("ANTHROPIC_", "CLAUDE", "MEMORYWEB_", "CELERY_", "DATABASE_URL", "XDG_")
_SCRUBBED += ("CODEX_HOME", "GEMINI_CLI_HOME", "COPILOT_HOME", "OPENCODE_", "PI_CODING_")
_scratch = Path(tempfile.mkdtemp(prefix="memoryweb-tests-")).resolve()
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)

# Downloaded models are the one thing that outlives a run.
os.environ.setdefault("HF_HOME", str(Path.home() / ".cache" / "huggingface"))
for _name in list(os.environ):
    if _name.startswith(_SCRUBBED) and not _name.startswith("MEMORYWEB_TEST_"):
        del os.environ[_name]
os.environ.update(
    HOME=str(_scratch),
    MEMORYWEB_HOME=str(_scratch / "store"),
    MEMORYWEB_TZ="UTC",
    MEMORYWEB_EMBEDDINGS="off",
    DATABASE_URL=os.environ.get("MEMORYWEB_TEST_DATABASE_URL", ""),
    CELERY_BROKER_URL=os.environ.get("MEMORYWEB_TEST_BROKER_URL", ""),
)

from memoryweb.settings import *  # noqa: E402, F403
from memoryweb.settings import DATABASES  # noqa: E402

# A process that a test starts gets a store of its own, unless the test gives it another.
del os.environ["DATABASE_URL"], os.environ["CELERY_BROKER_URL"]

_database = DATABASES["default"]
if _database["ENGINE"].endswith("sqlite3"):
    # A file, not memory, so that threads and locks behave as they do in use.
    _database["TEST"] = {"NAME": str(_scratch / "test.sqlite3")}
    _database["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
else:
    _database["TEST"] = {"NAME": f"test_memoryweb_{os.getpid()}"}
