"""`memoryweb recall`."""

from argparse import ArgumentParser, BooleanOptionalAction
from typing import Any

from claims.errors import InputError
from claims.management.base import StoreCommand
from memoryweb.gateway.levers import Lever
from memoryweb.gateway.models import KillSwitch, Tenant
from memoryweb.gateway.tenants import is_name


class Command(StoreCommand):
    help = "Show or set the gateway's levers and its kill switch. A running gateway obeys at once."
    examples = (
        "memoryweb recall",
        "memoryweb recall --tenant subscription --off auto --on search",
        "memoryweb recall --kill",
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--tenant", metavar="NAME", help="whose levers to set")
        for way in ("on", "off"):
            parser.add_argument(
                f"--{way}",
                action="append",
                default=[],
                choices=[*map(str, Lever)],
                metavar="LEVER",
                help=f"turn this lever {way}; may be repeated",
            )
        parser.add_argument(
            "--kill", action=BooleanOptionalAction, help="forward every request as it came"
        )

    def handle(self, *args: Any, tenant: str | None, kill: bool | None, **options: Any) -> None:
        on, off = ({*map(Lever, options[flag])} for flag in ("on", "off"))
        if bool(on or off) != (tenant is not None) or on & off:
            raise InputError("Give --tenant together with --on or --off, each lever only once.")
        if tenant is not None:
            if not is_name(tenant):
                raise InputError("A tenant's name has up to 64 letters, digits and . _ - @.")
            row, _ = Tenant.objects.get_or_create(name=tenant)
            row.set_levers((row.levers | on) - off)
        if kill is not None:
            KillSwitch.set(kill)
        killed, tenants = KillSwitch.objects.exists(), Tenant.objects.order_by("name")
        lines = [f"{t.name}: {', '.join(sorted(t.levers)) or 'all off'}" for t in tenants]
        self.emit(
            {"killed": killed, "tenants": {t.name: sorted(t.levers) for t in tenants}},
            "\n".join(["The kill switch is on." if killed else "Recall is on.", *lines]),
        )
