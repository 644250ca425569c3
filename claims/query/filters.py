"""What narrows a query besides its window."""

from dataclasses import dataclass
from datetime import date

from django.db.models import Q, QuerySet

from claims.dating.anchor import Basis
from claims.english import names
from claims.errors import InputError
from claims.models import Alias, Claim, Naming, Status
from claims.models.work import WorkSession
from claims.store import fulltext
from claims.text import storable
from claims.work.projects import projects_named


@dataclass(frozen=True, slots=True)
class Filters:
    project: str = ""
    subject: str = ""
    basis: Basis | None = None
    text: str = ""
    as_of: date | None = None
    said_since: date | None = None
    true_on: date | None = None  # only active claims that have not run out by this day
    include_retired: bool = True
    agent: str = ""  # only what was said in its coding sessions


def lasting(filters: Filters) -> QuerySet[Claim]:
    """The claims that pass the filters on which later mentions have no bearing."""
    claims = Claim.objects.all()
    if filters.project:
        claims = claims.filter(project__in=projects_named(filters.project))
    if filters.agent:
        sessions = WorkSession.objects.filter(agent=filters.agent)
        claims = claims.filter(session__in=sessions.values("session"))
    if filters.subject:
        named = Naming.objects.filter(subject__in=subjects_named(filters.subject))
        claims = claims.filter(id__in=named.values("claim"))
    if filters.text.strip():
        claims = claims.filter(fulltext.containing(filters.text))
    return claims


def filtered(filters: Filters) -> QuerySet[Claim]:
    """The stored claims that pass. With `as_of`, see `listing.hindsight` for the rest."""
    claims = lasting(filters)
    if filters.basis:
        claims = claims.filter(basis=filters.basis)
    if filters.said_since:
        claims = claims.filter(last_said_on__gte=filters.said_since)
    if filters.true_on or not filters.include_retired:
        claims = claims.filter(status=Status.ACTIVE)
    if filters.true_on:
        claims = claims.exclude(kind__in=["state", "span"], end__lt=filters.true_on)
    if filters.as_of:
        claims = claims.filter(Q(said_on__lte=filters.as_of) | Q(said_on=None))
    return claims


def passes(claim: Claim, filters: Filters) -> bool:
    """What `filtered` adds to `lasting`, for a claim that is not stored."""
    if filters.basis and claim.basis != filters.basis:
        return False
    if filters.said_since and (claim.last_said_on or date.min) < filters.said_since:
        return False
    if (filters.true_on or not filters.include_retired) and claim.status != Status.ACTIVE:
        return False
    ran_out = (
        filters.true_on and claim.kind != "event" and (claim.end or date.max) < filters.true_on
    )
    return not ran_out


def subjects_named(name: str) -> list[int]:
    """Any spelling of the subject. A first name alone also finds the full names, unless quoted."""
    exact = len(name) > 2 and name[0] == name[-1] == '"'
    name = storable(name[1:-1] if exact else name)
    stem = names.stem(name)
    aliases = Alias.objects.filter(
        Q(subject__name=name) if exact else Q(stem=stem) | Q(stem__startswith=f"{stem} ")
    )
    found = list(aliases.values_list("subject", flat=True).distinct())
    if not found:
        raise InputError(f"There is no subject named {name[:80]!r}.")
    return found
