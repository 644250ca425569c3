"""The owner renames and merges projects and subjects, and excludes projects."""

from django.db.models import Q

from claims.consolidate.rebuild import settle_now
from claims.consolidate.subjects import subjects_for
from claims.consolidate.threads import file_under, owners_merges, touch
from claims.english import names
from claims.errors import ConflictError, InputError
from claims.jobs import enqueue
from claims.models import Alias, Claim, Mention, Naming, Project, Source, Subject, Turn
from claims.store.writing import writing

LONGEST_NAME = 200


def rename_project(project: Project, name: str) -> None:
    """Its claims take the new name in the background."""
    with writing():
        former, project.name = project.name, _checked(name)
        project.save(update_fields=["name"])
        _same_subject(project.name, former)


def merge_projects(keep: Project, other: Project) -> None:
    """`other`'s claims, and all that it gives later, go to `keep`."""
    with writing():
        keep.refresh_from_db()
        keep = keep.merged_into or keep
        if keep.pk == other.pk:
            raise InputError("A project cannot be merged with itself.")
        Project.objects.filter(Q(pk=other.pk) | Q(merged_into=other)).update(merged_into=keep)
        Turn.objects.filter(project=other).update(project=keep)
        Claim.objects.filter(project=other).update(project=keep)
        _same_subject(keep.name, other.name)


def exclude_project(project: Project, excluded: bool) -> None:
    """Nothing more is read from an excluded project. What is stored stays until it is forgotten."""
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


def _same_subject(name: str, former: str) -> None:
    ids = subjects_for([name, former])
    if ids[name] != ids[former]:
        merge_subjects(Subject.objects.get(pk=ids[name]), Subject.objects.get(pk=ids[former]))
    enqueue("redate", unique=True)


def _checked(name: str) -> str:
    name = " ".join(name.replace("\0", "").split())
    if not name or len(name) > LONGEST_NAME:
        raise InputError(f"A name needs 1 to {LONGEST_NAME} characters.")
    return name
