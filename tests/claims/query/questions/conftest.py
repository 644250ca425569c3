import pytest
from django.db import transaction


@pytest.fixture(scope="module")
def shared_store(django_db_setup, django_db_blocker):
    """Calls a function that fills the store, once for all of a module's tests."""
    with django_db_blocker.unblock():
        everything = transaction.atomic()
        everything.__enter__()

    def fill(filler):
        with django_db_blocker.unblock():
            filler()

    yield fill
    with django_db_blocker.unblock():
        transaction.set_rollback(True)
        everything.__exit__(None, None, None)
