"""The owner renames and merges projects and subjects, and excludes projects."""

from dataclasses import replace

from django.db.models import Q

from claims.consolidate.meaning import Meaning
from claims.consolidate.rebuild import settle_now
from claims.consolidate.threads import file_under, owners_merges, touch
from claims.english import names
from claims.errors import ConflictError, InputError
from claims.jobs import enqueue
from claims.models import Alias, Claim, Extractor, Mention, Naming, Project, Source, Subject, Turn
from claims.store.stale_sessions import mark_sessions
from claims.store.writing import writing
from claims.text import one_line, storable

LONGEST_NAME = 200


def rename_project(project: Project, name: str) -> None:
    """Its claims take the new name in the background."""
    with writing():
        former, project.name = project.name, _checked(name)
        project.former_names = sorted({*project.former_names, former} - {project.name})
        project.save(update_fields=["name", "former_names"])
        _rename_in_mentions(project, former)


def merge_projects(keep: Project, other: Project) -> None:
    """`other`'s claims, and all that it gives later, go to `keep`. Each keeps its exclusion."""
    with writing():
        keep.refresh_from_db()
        keep = keep.merged_into or keep
        if keep.pk == other.pk:
            raise InputError("A project cannot be merged with itself.")
        Project.objects.filter(Q(pk=other.pk) | Q(merged_into=other)).update(merged_into=keep)
        Turn.objects.filter(project=other).update(project=keep)
        Claim.objects.filter(project=other).update(project=keep)
        _rename_in_mentions(keep, other.name)


def exclude_project(project: Project, excluded: bool) -> None:
    """Nothing more is read from its folder. What is stored stays until it is forgotten."""
    from claims.ingest.watch import read_again

    project.excluded = excluded
    project.save(update_fields=["excluded"])
    if not excluded:
        read_again(Source.objects.filter(withheld=True))


def rename_subject(subject: Subject, name: str) -> None:
    name = _checked(name)
    stem = names.stem(name)
    with writing():
        if Alias.objects.filter(stem=stem).exclude(subject=subject).exists():
            raise ConflictError(f"Another subject is already called {name!r}: merge the two.")
        subject.name, subject.renamed = name, True
        subject.save(update_fields=["name", "renamed"])
        defaults = {"subject": subject, "stem": stem, "merged": stem != subject.stem}
        Alias.objects.get_or_create(name=name, defaults=defaults)


def merge_subjects(keep: Subject, other: Subject) -> None:
    """The two become one, as holders of states and as values in slots too."""
    if keep.pk == other.pk:
        raise InputError("A subject cannot be merged with itself.")
    with writing():
        claims = Naming.objects.filter(subject=other).values("claim")
        affected = list(Mention.objects.filter(Q(claim__id__in=claims) | Q(holder=other.stem)))
        other.aliases.update(subject=keep, merged=True)
        other.namings.exclude(claim__in=keep.namings.values("claim")).update(subject=keep)
        other.delete()
        threads, merges = touch(affected), owners_merges()
        for mention in affected:
            file_under(mention, merges)
        Mention.objects.bulk_update(affected, ["thread", "holder", "terms"], batch_size=100)
        settle_now(threads | touch(affected))


def _rename_in_mentions(project: Project, former: str) -> None:
    """Only in the project's own turns: a person or a tool elsewhere may have either name.

    The rules name it anew when they extract again. No model is asked again, so its mentions are
    changed here.
    """
    turns, merges = Turn.objects.filter(project=project), owners_merges()
    found = Mention.objects.filter(turn__in=turns).exclude(turn__extractor=Extractor.RULES)
    for mention in found:
        meaning = Meaning.from_json(mention.meaning)
        if former in (meaning.holder, *meaning.subjects):
            touch([mention])
            subjects = tuple(project.name if name == former else name for name in meaning.subjects)
            holder = project.name if meaning.holder == former else meaning.holder
            mention.meaning = replace(meaning, holder=holder, subjects=subjects).to_json()
            file_under(mention, merges)
            mention.save(update_fields=["meaning", "thread", "holder", "terms"])
            touch([mention])
    mark_sessions(turns.exclude(agent="").values_list("session", flat=True).distinct())
    enqueue("redate", unique=True)


def _checked(name: str) -> str:
    name = one_line(storable(name))
    if not name or len(name) > LONGEST_NAME:
        raise InputError(f"A name needs 1 to {LONGEST_NAME} characters.")
    return name
