"""The `claims` app."""

from django.apps import AppConfig
from django.db.backends.signals import connection_created
from django.db.models.signals import post_migrate


class ClaimsConfig(AppConfig):
    name = "claims"

    def ready(self) -> None:
        from claims.store import write_queue
        from claims.store.bulk import read_dates_quickly
        from claims.store.fulltext import install

        connection_created.connect(write_queue.install)
        # After every migration, because SQLite drops a table's triggers when Django remakes it.
        post_migrate.connect(install, sender=self)
        connection_created.connect(read_dates_quickly)
