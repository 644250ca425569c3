"""The script by which agents and the service start this Memoryweb on this store.

They have neither the owner's PATH nor the owner's variables, and may have a project's. The script
lies in the store's private folder, so a database's password stays out of the agents' settings.
"""

import os
import re
import shlex
from pathlib import Path

from django.conf import settings

from memoryweb import environment
from memoryweb.connect.steps import OwnFile
from memoryweb.workers import own_command

# Tells an entry of ours, for whichever store, from one that the owner wrote.
IN_A_COMMAND = re.compile(r"/launcher/memoryweb\b")
# No API key is among them: nothing that starts by itself spends the owner's money.
_CARRIED = ("MEMORYWEB_TZ", "MEMORYWEB_OFFLINE", "MEMORYWEB_EMBEDDINGS", "HF_HOME")


def launcher() -> OwnFile:
    home = Path(settings.MEMORYWEB_HOME)
    variables = {"MEMORYWEB_HOME": str(home)}
    variables |= {own: environment.address(name)[1] for name, own in environment.OWN_NAMES.items()}
    variables |= {name: os.environ[name] for name in _CARRIED if environment.variable(name)}
    lines = [
        "#!/bin/sh",
        "# Written by `memoryweb connect`. Run that again to change it.",
        *(f"export {name}={shlex.quote(value)}" for name, value in variables.items()),
        f'exec {shlex.join(own_command())} "$@"',
    ]
    return OwnFile("Launcher", home / "launcher" / "memoryweb", "\n".join(lines) + "\n", 0o700)
