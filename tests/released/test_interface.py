"""What the first release made public keeps working."""

import pytest

from tests.factories import FIXTURES
from tests.released import interface

PROMISED = set((FIXTURES / "released/interface.txt").read_text().splitlines())


def test_every_command_flag_route_field_and_tool_argument_is_still_there():
    now = set(interface.declared())
    promised = {n for n in PROMISED if not n.startswith("output ") and "is required" not in n}
    assert len(promised) > 500
    # A flag may check its values itself.
    free = now - {name.partition("=")[0] for name in now if "=" in name}
    assert [name for name in sorted(promised - now) if name.partition("=")[0] not in free] == []
    # What an old call leaves out cannot become required.
    owners = {" ".join(name.split()[: 3 if name.startswith("route") else 2]) for name in promised}
    required = {name for name in now - PROMISED if name.endswith(" is required")}
    assert [name for name in required if name.rsplit(" ", 3)[0] in owners] == []


@pytest.mark.django_db(transaction=True)
def test_commands_print_the_same_fields_and_exit_as_they_did(tmp_path):
    promised = {name for name in PROMISED if name.startswith("output ")}
    assert len(promised) > 100
    assert sorted(promised - set(interface.printed(tmp_path))) == []
