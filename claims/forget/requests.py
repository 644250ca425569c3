"""Forget a claim, sources or a project.

One transaction buries the thing and records a job for the rest, so a crash leaves nothing half
forgotten for good. The job's arguments are ids, never names.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from django.db.models import Q, QuerySet

from claims.consolidate.rebuild import consolidate, settle_now
from claims.errors import ConflictError, NotFoundError
from claims.forget.delete_rows import erase_leftovers, erase_mentions, erase_turns
from claims.forget.overwrite import scrub
from claims.forget.plan import Excision, excise
from claims.ingest.mentions import replace_mentions
from claims.ingest.steps import digest_of
from claims.ingest.uploads import discard, is_upload
from claims.jobs import enqueue
from claims.models import Claim, Extractor, Folder, Job, Mention, Project, Ruling, Source, Turn
from claims.models.ledger import Passage
from claims.models.tombstones import Tombstone
from claims.progress import Progress
from claims.sources.turns import SourceKind
from claims.store import epoch
from claims.store.bulk import among
from claims.store.tombstones import bury, for_turn, project_digest
from claims.store.writing import writing

Kind = Tombstone.Kind

OUT_OF_REACH = (
    "Forgetting does not reach the original files, backups and exports that you made earlier, "
    "or what was already sent to a model."
)
_TURNS = 100  # in one transaction


@dataclass(frozen=True, slots=True)
class Loss:
    """What goes, to be shown before it does."""

    claims: int
    turns: int  # deleted, or with a sentence blanked
    sources: int = 0
    texts: tuple[str, ...] = ()  # of the claims, where one claim was named; it comes first


def claim_loss(key: str) -> Loss:
    mentions = _mentions_of(key)
    excision = excise(mentions)
    lost = _left_without(Mention.objects.filter(pk__in=[m.pk for m in excision.mentions]))
    named = {mention.claim_id for mention in mentions}
    texts = [c.text for c in sorted(lost, key=lambda claim: (claim.key not in named, claim.pk))]
    return Loss(len(texts), len(excision.edits), texts=tuple(texts))


def sources_loss(sources: Collection[Source]) -> Loss:
    return _loss(Turn.objects.filter(source__in=among([s.pk for s in sources])), len(sources))


def project_loss(project: Project) -> Loss:
    family = [member.pk for member in _family(project)]
    return _loss(Turn.objects.filter(project__in=family), len(_only_about(family)))


def with_subagents(sources: Collection[Source]) -> list[Source]:
    """Claude Code keeps a session's subagents in a folder named after its transcript."""
    found = {source.pk: source for source in sources}
    transcripts = {str(Path(s.path).with_suffix("")) for s in sources if s.path.endswith(".jsonl")}
    if transcripts:
        for other in Source.objects.filter(kind__in=[SourceKind.TRANSCRIPT, ""]):
            if other.path.partition("/subagents/")[0] in transcripts:
                found[other.pk] = other
    return list(found.values())


def forget_claim(key: str, delay: float = 0) -> Job:
    """Its rows are gone on return. The job overwrites their bytes."""
    for _ in range(3):
        mentions = _mentions_of(key)
        excision = excise(mentions)  # slow, so it is done before the lock and checked under it
        with writing():
            stored = Turn.objects.filter(key__in=among(excision.digests))
            unchanged = dict(stored.values_list("key", "digest")) == excision.digests
            if unchanged and _mentions_of(key) == mentions:
                _cut_out(excision)
                Ruling.objects.filter(claim_key=key, mentions=None).delete()
                return enqueue("forget", delay=delay)
    raise ConflictError("Its source keeps changing. Try again once it has been read.")


def forget_sources(sources: Collection[Source], delay: float = 0) -> Job:
    with writing():
        _bury_sources(sources)
        return enqueue("forget", delay=delay, sources=[source.pk for source in sources])


def forget_project(project: Project, delay: float = 0) -> Job:
    with writing():
        family = _family(project)
        ids = [member.pk for member in family]
        digests = [project_digest(member.root) for member in family]
        bury(Tombstone(kind=Kind.PROJECT, digest=digest, scope=digests[0]) for digest in digests)
        sources = _only_about(ids)
        _bury_sources(sources, along_with=digests[0])
        return enqueue("forget", delay=delay, sources=[s.pk for s in sources], projects=ids)


def forget_job(
    progress: Progress, sources: Sequence[int] = (), projects: Sequence[int] = ()
) -> None:
    files = Source.objects.filter(pk__in=among(sources))
    family = Project.objects.filter(pk__in=projects)
    turns = Turn.objects.filter(Q(source__in=among(sources)) | Q(project__in=projects))
    head = family.filter(merged_into=None).first()
    whole = project_digest(head.root) if head else ""
    ids = list(turns.values_list("pk", flat=True))
    for done in range(0, len(ids), _TURNS):
        progress(done, len(ids))
        with writing():
            batch = Turn.objects.filter(pk__in=ids[done : done + _TURNS])
            rows = list(batch.select_related("project", "source"))
            bury(s for row in rows for s in for_turn(row.as_read(), whole or row.source.key))
            erase_turns([row.pk for row in rows])
    for source in files:
        if is_upload(source):
            discard(Path(source.path))
    with writing():
        erase_turns(list(turns.values_list("pk", flat=True)))  # any that came since
        Folder.objects.filter(path__in=files.values("path")).delete()
        files.delete()
        family.delete()
        epoch.advance()
    consolidate()
    with writing():
        erase_leftovers()
    progress(len(ids), len(ids))
    scrub()


def _mentions_of(key: str) -> list[Mention]:
    """Of a claim that is shown, or of one that was merged, discarded or split."""
    if key.isascii() and key.isprintable():
        own = Mention.objects.filter(key=key.removeprefix("c_"))
        found = list(Mention.objects.filter(claim__in=own.values("claim_id")).order_by("pk"))
        if found or Ruling.objects.filter(claim_key=key).exists():
            return found
    raise NotFoundError(f"There is no claim {key[:40]!r}.")


def _cut_out(excision: Excision) -> None:
    bury(excision.stones)
    erase_mentions(excision.mentions)
    edited = Turn.objects.filter(key__in=among(excision.edits))
    Passage.objects.filter(turn__in=edited).delete()
    erase_turns([row.pk for row in edited if excision.edits[row.key] is None])
    for key, rest in excision.edits.items():
        if rest:
            Turn.objects.filter(key=key).update(text=rest.text, digest=digest_of(rest))
    # A neighbour's wording may rest on what has gone.
    by_rules = Turn.objects.filter(key__in=among(excision.reread), extractor=Extractor.RULES)
    revisions = replace_mentions(list(by_rules), excision.findings)
    settle_now({m.thread for r in revisions for m in (r.before, r.after) if m})


def _bury_sources(sources: Collection[Source], along_with: str = "") -> None:
    # A source that is no file, such as the remembered facts, goes on taking new turns.
    files = (source for source in sources if Path(source.path).is_absolute())
    bury(Tombstone(kind=Kind.SOURCE, digest=source.key, scope=along_with) for source in files)


def _family(project: Project) -> list[Project]:
    head = project.merged_into or project
    return [head, *head.merged.all()]


def _only_about(projects: Collection[int]) -> list[Source]:
    """The files with no other turns. Their paths name the project."""
    about = Turn.objects.filter(project__in=projects).values("source")
    mixed = Turn.objects.filter(source__in=about).exclude(project__in=projects).values("source")
    return list(Source.objects.filter(pk__in=about).exclude(pk__in=mixed))


def _loss(turns: QuerySet[Turn], sources: int) -> Loss:
    claims = _left_without(Mention.objects.filter(turn__in=turns))
    return Loss(claims.count(), turns.count(), sources)


def _left_without(mentions: QuerySet[Mention]) -> QuerySet[Claim]:
    """The claims that have no other mention."""
    theirs = mentions.values("claim_id")
    others = Mention.objects.filter(claim__in=theirs).exclude(pk__in=mentions.values("pk"))
    return Claim.objects.filter(key__in=theirs).exclude(key__in=others.values("claim_id"))
