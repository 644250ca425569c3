"""Warn of a store in a folder that is synced or on the network, where SQLite's locks fail."""

import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db import connection

from memoryweb.doctor.findings import Finding, Health

_SYNCED_NAME = re.compile(
    r"(?i)(Dropbox|OneDrive|Google ?Drive|Nextcloud|ownCloud|pCloudDrive|iCloud ?Drive)(?:$|[ -])"
)
_SYNCED_FOLDERS = {"Mobile Documents": "iCloud", "CloudStorage": "a cloud drive"}
_SYNC_MARKS = {".dropbox.cache": "Dropbox", ".stfolder": "Syncthing", ".sync/ID": "Resilio Sync"}
_NETWORK = re.compile(
    r"nfs\d?|cifs|smb\w*|afpfs|afs|webdav|davfs|9p|ceph|lustre|drvfs|vboxsf"
    r"|(?:fuse\.)?(?:sshfs|rclone|glusterfs|s3fs|gcsfuse|gvfsd-fuse)"
)
_BSD_MOUNT = re.compile(r" on (/.*) \((\w+)")
_OCTAL = re.compile(r"\\([0-7]{3})")


def check_folder() -> Finding:
    home = Path(settings.MEMORYWEB_HOME).resolve()
    if not (risk := _synced(home) or _on_network(home)):
        return Finding(Health.OK, f"{home} shows no sign of being synced or on the network.")
    harm = (
        "The store can be damaged there" if connection.vendor == "sqlite" else "It holds the token"
    )
    mend = (
        "Stop Memoryweb, move the folder to a local disk, and set MEMORYWEB_HOME to it. "
        "Sync the files that `memoryweb backup` writes instead."
    )
    return Finding(Health.WARNING, f"{home} is {risk}. {harm}.", mend)


def _synced(home: Path) -> str:
    for folder in (home, *home.parents):
        named = _SYNCED_NAME.match(folder.name)
        marked = (app for mark, app in _SYNC_MARKS.items() if os.path.exists(folder / mark))
        if app := (named[1] if named else _SYNCED_FOLDERS.get(folder.name)) or next(marked, ""):
            return f"in a folder that {app} syncs"
    return ""


def _on_network(home: Path) -> str:
    above = {point: kind for point, kind in mounts() if home.is_relative_to(point)}
    kind = above[max(above, key=len)] if above else ""
    return f"on a network or shared file system ({kind})" if _NETWORK.fullmatch(kind) else ""


def mounts() -> list[tuple[str, str]]:
    """Each mount point, with its kind of file system."""
    with suppress(OSError, subprocess.SubprocessError):
        if sys.platform == "darwin":
            listed = subprocess.run(["/sbin/mount"], capture_output=True, timeout=5)
            return _BSD_MOUNT.findall(os.fsdecode(listed.stdout))
        rows = (row.split() for row in os.fsdecode(Path("/proc/mounts").read_bytes()).splitlines())
        return [(_OCTAL.sub(lambda code: chr(int(code[1], 8)), row[1]), row[2]) for row in rows]
    return []
