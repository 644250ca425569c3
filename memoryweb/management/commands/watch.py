"""`memoryweb watch`."""

from typing import Any

from claims.management.base import StoreCommand


class Command(StoreCommand):
    help = (
        "Keep reading the watched folders, without the web app. `memoryweb connect` sets it up "
        "as a user service. It may run beside `serve`. Ctrl-C stops it."
    )
    examples = ("memoryweb watch",)
    offers_json = False

    def handle(self, *args: Any, **options: Any) -> None:
        from claims.models import Folder
        from memoryweb.watching import keep_reading

        self.warn(f"Watched folders: {Folder.objects.count():,}. Add more on the Sources page.")
        keep_reading()
