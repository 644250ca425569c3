"""The access token and Django's secret key: made on first use, and readable by the owner alone."""

import secrets

from django.conf import settings


def access_token() -> str:
    return str(settings.MEMORYWEB_TOKEN) or _kept("token")


def secret_key() -> str:
    return _kept("secret-key")


def _kept(name: str) -> str:
    """It is read each time, so deleting the file revokes the secret at once."""
    if found := _read(name):
        return found
    # The settings import this module, so it must load without the database layer.
    from claims.store.home import home_locked

    with home_locked() as home:
        if not _read(name):
            draft = home / f"{name}.new"
            draft.touch(mode=0o600)
            draft.write_text(secrets.token_urlsafe(32) + "\n")
            draft.replace(home / name)
    return _read(name)


def _read(name: str) -> str:
    try:
        return str((settings.MEMORYWEB_HOME / name).read_text().strip())
    except FileNotFoundError:
        return ""
