"""Forget a claim, sources or a project.

One transaction stores the tombstones, which are hashes that keep the thing out, and records a job
for the rest. So a crash leaves nothing half forgotten for good. The job's arguments are ids and
hashes, never names.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain
from math import ceil
from pathlib import Path

from django.db.models import Q

from claims.consolidate.rebuild import consolidate, settle_now
from claims.errors import ConflictError
from claims.forget import targets
from claims.forget.checking import Mark, NotForgottenError, check_words, marks_of
from claims.forget.delete_rows import erase_absent, erase_leftovers, erase_mentions, erase_turns
from claims.forget.elsewhere import holders_of, twins_of
from claims.forget.overwrite import scrub
from claims.forget.plan import Excision
from claims.forget.questions import naming
from claims.ingest.holding import held_by, let_go
from claims.ingest.mentions import replace_mentions
from claims.ingest.pipeline import catch_up
from claims.ingest.register import source_key
from claims.ingest.steps import digest_of
from claims.ingest.uploads import discard, is_upload, release_uploads
from claims.jobs import enqueue
from claims.models import Extractor, Folder, Job, Mention, Project, Ruling, Source, Turn
from claims.models.ledger import Passage
from claims.models.sources import Copy
from claims.models.tombstones import Tombstone
from claims.progress import Progress
from claims.query.asking import delete_question, forget_claims
from claims.sources.turns import SourceKind
from claims.store import epoch
from claims.store.bulk import among
from claims.store.stale_sessions import mark_sessions
from claims.store.tombstones import (
    bury,
    for_passage,
    for_turn,
    names_of,
    project_digest,
    stamp_digest,
)
from claims.store.writing import writing
from claims.work.edits import drop_orphans
from claims.work.rebuild import refresh

Kind = Tombstone.Kind

OUT_OF_REACH = (
    "Forgetting does not reach the original files, backups and exports that you made earlier, "
    "or what was already sent to a model."
)
_TURNS = 100  # in one transaction
_SAMPLE = 2000  # texts, from which the words to check are drawn


def forget_claim(key: str, delay: float = 0, everywhere: bool = False) -> Job:
    """Its rows are gone on return. The job checks that, and overwrites their bytes."""
    for _ in range(3):
        mentions = targets.mentions_of(key)
        # This is slow, so it is done before the lock and checked under it.
        excision, staying = targets.of_claim(mentions, everywhere)
        with writing():
            if excision.still_holds() and targets.mentions_of(key) == mentions:
                Ruling.objects.filter(claim_key=key, mentions=None).delete()
                return cut_out(excision, delay, staying)
    raise ConflictError("Its source keeps changing. Try again once it has been read.")


def forget_sources(sources: Collection[Source], delay: float = 0, everywhere: bool = False) -> Job:
    with writing():
        return forget_target(targets.of_sources(sources, everywhere), delay)


def forget_project(project: Project, delay: float = 0) -> Job:
    with writing():
        return forget_target(targets.of_project(project), delay)


def forget_target(target: targets.Target, delay: float = 0) -> Job:
    """Call it inside `writing`."""
    digests = [project_digest(member.root) for member in target.projects]
    scope = digests[0] if digests else ""
    bury(Tombstone(kind=Kind.PROJECT, digest=digest, scope=scope) for digest in digests)
    # A source that is no file, such as the remembered facts, goes on taking new turns.
    files = [source for source in target.sources if Path(source.path).is_absolute()]
    keys = [source.key for source in files]
    keys += [source_key(Path(folder)) for folder in target.folders]
    bury(Tombstone(kind=Kind.SOURCE, digest=key, scope=scope) for key in keys)
    bury(
        Tombstone(kind=Kind.FORMER, digest=key, scope=scope or source.key, lead=ceil(until))
        for source in files
        for key, until in source.former_keys.items()
    )
    bury(
        Tombstone(kind=Kind.SOURCE, digest=stamp_digest(s.size, s.mtime_ns), scope=s.key)
        for s in files
        if s.is_note and s.is_local and not scope
    )
    Folder.objects.filter(path__in=target.folders).delete()
    turns, sources = target.rows(), [source.pk for source in target.sources]
    mentions = Mention.objects.filter(turn__in=turns)
    for question in naming(mentions, turns):
        delete_question(question)
    quotes = mentions.order_by("key").values_list("quote", "text")[:_SAMPLE]
    texts = turns.order_by("key").values_list("text")[:_SAMPLE]
    return enqueue(
        "forget",
        delay=delay,
        sources=sources,
        projects=[project.pk for project in target.projects],
        turns=target.turns,
        marks=marks_of(chain(*quotes, *texts)),
        stays=[holder.id for holder in holders_of(target.staying, but=sources)],
    )


def cut_out(excision: Excision, delay: float = 0, staying: Collection[int] = ()) -> Job:
    """Call it inside `writing`."""
    going = Mention.objects.filter(pk__in=among([mention.pk for mention in excision.mentions]))
    edited = Turn.objects.filter(key__in=among(excision.edits))
    stays = [holder.id for holder in holders_of(staying)]
    for question in naming(going, edited):
        delete_question(question)
    bury(excision.stones)
    erase_mentions(excision.mentions)
    forget_claims(excision.edits)
    mark_sessions(edited.exclude(agent="").values_list("session", flat=True))
    Passage.objects.filter(turn__in=edited).delete()
    erase_turns([row.pk for row in edited if excision.edits[row.key] is None])
    for key, rest in excision.edits.items():
        if rest:
            Turn.objects.filter(key=key).update(text=rest.text, digest=digest_of(rest))
    # A neighbour's wording may rest on what has gone.
    by_rules = Turn.objects.filter(key__in=among(excision.reread), extractor=Extractor.RULES)
    revisions = replace_mentions(list(by_rules), excision.findings)
    settle_now({m.thread for r in revisions for m in (r.before, r.after) if m})
    marks = marks_of(text for m in excision.mentions for text in (m.quote, m.text))
    return enqueue("forget", delay=delay, marks=marks, stays=stays)


def forget_job(
    progress: Progress,
    sources: Sequence[int] = (),
    projects: Sequence[int] = (),
    turns: Sequence[int] = (),
    marks: Sequence[Mark] = (),
    stays: Sequence[int] = (),  # the sources in which the same words stay, for the page
) -> None:
    """It fails unless all that was promised is gone."""
    doomed = targets.doomed_turns(sources, projects, turns)
    if sources or projects or turns:
        _erase(sources, projects, turns, progress)
    consolidate()
    with writing():
        erase_leftovers()
    drop_orphans()
    refresh()
    release_uploads()
    if doomed.exists() or Source.objects.filter(pk__in=among(sources)).exists():
        raise NotForgottenError("Some of its turns are still in the archive.")
    check_words(marks)
    refresh()  # The check may have blanked a title.
    scrub()


def _erase(
    sources: Sequence[int], projects: Sequence[int], turns: Sequence[int], progress: Progress
) -> None:
    files = Source.objects.filter(pk__in=among(sources))
    family = Project.objects.filter(pk__in=projects)
    doomed = targets.doomed_turns(sources, projects, turns)
    head, keys = family.filter(merged_into=None).first(), dict(files.values_list("pk", "key"))
    whole = project_digest(head.root) if head else ""
    named = keys.get(sources[0], "") if sources else ""
    ids = list(doomed.values_list("pk", flat=True))
    # A turn with the same text may stay in another file. A tombstone that matched it would take
    # it away when that file is next renamed.
    twins = Turn.objects.filter(pk__in=among(twins_of(doomed))).select_related("project")
    spared = {name for twin in twins for name in names_of(twin.as_read())}
    # Other files lose these turns too, and are read again because their claims may rest on them.
    neighbours = {holder.id for holder in holders_of(turns, but=sources)}
    for done in range(0, len(ids), _TURNS):
        progress(done, len(ids))
        with writing():
            Source.objects.filter(pk__in=among(neighbours)).update(reading=0)
            rows = list(doomed.filter(pk__in=ids[done : done + _TURNS]).select_related("project"))
            for_each = (for_turn(r.as_read(), whole or keys.get(r.source_id, named)) for r in rows)
            bury(stone for stone in chain(*for_each) if stone.digest not in spared)
            bury(_in_other_notes(rows, neighbours))
            erase_turns([row.pk for row in rows])
    for source in files:
        if is_upload(source):
            discard(Path(source.path))
    with writing():
        erase_turns(list(doomed.values_list("pk", flat=True)))  # any that came since
        _leave_shared_turns(sources)
        erase_absent({*keys.values()})
        Folder.objects.filter(path__in=files.values("path")).delete()
        files.delete()
        family.delete()
        if projects:  # A file with no turns but the withheld ones has a path that may name it.
            Source.objects.filter(withheld=True).update(reading=0)
        epoch.advance()
    catch_up()
    progress(len(ids), len(ids))


def _in_other_notes(rows: Sequence[Turn], sources: Collection[int]) -> Iterator[Tombstone]:
    """These notes stay, and a rename must not bring back what is taken out of them."""
    turns = {row.pk: row.as_read() for row in rows}
    for note in Source.objects.filter(pk__in=among(sources), kind=SourceKind.NOTE):
        for pk in held_by([note.pk]).filter(pk__in=among(turns)).values_list("pk", flat=True):
            turn = turns[pk]
            stones = for_passage(turn, 0, len(turn.text), own_date=True, sources=[note.key])
            yield from (stone for stone in stones if stone.scope == note.key)


def _leave_shared_turns(sources: Sequence[int]) -> None:
    """They stay with the other files that hold them, as those files have them."""
    shared = list(held_by(sources).values_list("pk", flat=True))
    copies = Copy.objects.filter(turn__in=among(shared)).exclude(source__in=among(sources))
    others = {holder.id for holder in holders_of(shared, but=sources)}
    readable = [
        source.pk
        for source in Source.objects.filter(pk__in=among(others))
        if source.is_local and Path(source.path).is_file()
    ]
    # Where the other file has other words and is gone, only the forgotten words are archived.
    intact = copies.filter(Q(differs=False) | Q(source__in=among(readable))).values("turn")
    lost = Turn.objects.filter(source__in=among(sources)).exclude(pk__in=intact)
    erase_turns(list(lost.values_list("pk", flat=True)))
    coding = held_by(sources).exclude(agent="").values_list("pk", flat=True)
    rereading = [holder.id for holder in holders_of(list(coding), but=sources)]
    erase_turns(let_go(sources, shared))
    Source.objects.filter(pk__in=among(rereading)).update(reading=0)
