"""What goes and what stays when a claim, sources or a project are forgotten. It writes nothing."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from django.db.models import Q, QuerySet

from claims.errors import NotFoundError
from claims.forget.elsewhere import Holder, holders_of, turns_with, twins_of, without_template_lines
from claims.forget.plan import Excision, excise, phrases_of
from claims.forget.questions import answered_from, naming
from claims.ingest.holding import held_by, held_only_by
from claims.ingest.register import under
from claims.models import Claim, Mention, Project, Ruling, Source, Turn
from claims.models.sources import Copy
from claims.sources.turns import Role, SourceKind
from claims.store.bulk import among
from claims.text import is_storable, storable


@dataclass(frozen=True, slots=True)
class Loss:
    """What goes, to be shown before it does."""

    claims: int
    turns: int  # deleted, or with a sentence blanked
    sources: int = 0
    texts: tuple[str, ...] = ()  # of the claims, where one claim was named; it comes first
    rulings: int = 0
    answers: int = 0  # saved answers that are erased, and whose questions stay
    questions: tuple[str, ...] = ()  # saved questions that are deleted
    elsewhere: tuple[Holder, ...] = ()  # the files in which some of the same words stay


@dataclass(slots=True)
class Target:
    """Whole turns to forget: those that only `sources` hold, those of `projects`, and `turns`."""

    sources: list[Source]
    projects: list[Project] = field(default_factory=list)  # the one that the others joined first
    turns: list[int] = field(default_factory=list)
    folders: list[str] = field(default_factory=list)  # that are named after the project
    staying: list[int] = field(default_factory=list)  # turns with the same words

    def rows(self) -> QuerySet[Turn]:
        return doomed_turns([s.pk for s in self.sources], [p.pk for p in self.projects], self.turns)

    def loss(self) -> Loss:
        mentions = Mention.objects.filter(turn__in=self.rows())
        elsewhere = holders_of(self.staying, but=[source.pk for source in self.sources])
        counts = _left_without(mentions).count(), self.rows().count(), len(self.sources)
        return Loss(*counts, (), *_decisions(mentions, self.rows()), elsewhere)


def doomed_turns(
    sources: Collection[int], projects: Collection[int], turns: Collection[int]
) -> QuerySet[Turn]:
    ids = Q(pk__in=held_only_by(sources).values("pk")) | Q(pk__in=among(turns))
    return Turn.objects.filter(ids | Q(project__in=among(projects)))


def of_sources(sources: Collection[Source], everywhere: bool = False) -> Target:
    """`everywhere` takes the same turns out of other files, and forgets any left with nothing."""
    ids = [source.pk for source in sources]
    shared = held_by(ids).exclude(pk__in=held_only_by(ids).values("pk"))
    same = [*shared.values_list("pk", flat=True), *without_template_lines(twins_of(held_by(ids)))]
    if not everywhere:
        return Target(list(sources), staying=same)
    emptied = [
        holder.id
        for holder in holders_of(same, but=ids)
        if not held_by([holder.id]).exclude(pk__in=among(same)).exclude(role=Role.SIGNAL).exists()
    ]
    return Target([*sources, *Source.objects.filter(pk__in=among(emptied))], turns=same)


def of_project(project: Project) -> Target:
    """With the files that have no other turns, since their paths name it."""
    head = project.merged_into or project
    family = [head, *head.merged.all()]
    turns = Turn.objects.filter(project__in=family)
    copies = Copy.objects.filter(turn__in=turns)
    about = {*turns.values_list("source", flat=True), *copies.values_list("source", flat=True)}
    others = held_by(about).exclude(project__in=family).exclude(project=None, role=Role.SIGNAL)
    mixed = {*others.values_list("source", flat=True)}
    mixed.update(Copy.objects.filter(turn__in=others).values_list("source", flat=True))
    sources = {s.pk: s for s in Source.objects.filter(pk__in=among(about - mixed))}
    folders = _folders_named_after(family)
    for folder in folders:
        empty = Source.objects.filter(under(folder), turns=None, copies=None)
        sources.update((source.pk, source) for source in empty)
    return Target(list(sources.values()), family, folders=folders)


def _folders_named_after(projects: list[Project]) -> list[str]:
    """Claude Code keeps the transcripts of /home/me/app in a folder called -home-me-app."""
    names = {re.sub("[^A-Za-z0-9]", "-", p.root) for p in projects if p.root.count("/") > 1}
    named = Q(pk__in=[])
    for name in names:
        named |= Q(path__contains=f"/{name}/")
    paths = Source.objects.filter(named).values_list("path", flat=True)
    return sorted({str(f) for path in paths for f in Path(path).parents if f.name in names})


def with_subagents(sources: Collection[Source]) -> list[Source]:
    """Claude Code keeps a session's subagents in a folder named after its transcript."""
    found = {source.pk: source for source in sources}
    transcripts = {str(Path(s.path).with_suffix("")) for s in sources if s.path.endswith(".jsonl")}
    if transcripts:
        for other in Source.objects.filter(kind__in=[SourceKind.TRANSCRIPT, ""]):
            if other.path.partition("/subagents/")[0] in transcripts:
                found[other.pk] = other
    return list(found.values())


def mentions_of(key: str) -> list[Mention]:
    """Of a claim that is shown, or of one that was merged, discarded or split."""
    own = Mention.objects.filter(key=storable(key).removeprefix("c_"))
    found = list(Mention.objects.filter(claim__in=own.values("claim_id")).order_by("pk"))
    if is_storable(key) and (found or Ruling.objects.filter(claim_key=key).exists()):
        return found
    raise NotFoundError(f"There is no claim {key[:40]!r}.")


def of_claim(mentions: Collection[Mention], everywhere: bool = False) -> tuple[Excision, list[int]]:
    """What is cut out, and the turns that will still have the same words."""
    echoes = list(turns_with(phrases_of(mentions)))
    excision = excise(mentions, {row.pk: spans for row, spans in echoes} if everywhere else {})
    return excision, [row.pk for row, _ in echoes if row.key not in excision.edits]


def claim_loss(key: str, everywhere: bool = False) -> Loss:
    mentions = mentions_of(key)
    excision, staying = of_claim(mentions, everywhere)
    return excision_loss(excision, {mention.claim_id for mention in mentions}, staying)


def excision_loss(
    excision: Excision, named: Collection[str] = (), staying: Collection[int] = ()
) -> Loss:
    going = Mention.objects.filter(pk__in=among([mention.pk for mention in excision.mentions]))
    lost = sorted(_left_without(going), key=lambda claim: (claim.key not in named, claim.pk))
    decisions = _decisions(going, Turn.objects.filter(key__in=among(excision.edits)))
    texts = tuple(claim.text for claim in lost)
    return Loss(len(texts), len(excision.edits), 0, texts, *decisions, holders_of(staying))


def _decisions(
    mentions: QuerySet[Mention], turns: QuerySet[Turn]
) -> tuple[int, int, tuple[str, ...]]:
    """The rulings, saved answers and saved questions that go with these."""
    links = Ruling.mentions.through.objects
    kept = links.exclude(mention__in=mentions).values("ruling")
    rulings = links.filter(mention__in=mentions).exclude(ruling__in=kept).values("ruling")
    questions = naming(mentions, turns)
    answers = answered_from(mentions, turns) - {question.pk for question in questions}
    return rulings.distinct().count(), len(answers), tuple(q.text for q in questions)


def _left_without(mentions: QuerySet[Mention]) -> QuerySet[Claim]:
    """The claims that have no other mention."""
    theirs = mentions.values("claim_id")
    others = Mention.objects.filter(claim__in=theirs).exclude(pk__in=mentions.values("pk"))
    return Claim.objects.filter(key__in=theirs).exclude(key__in=others.values("claim_id"))
