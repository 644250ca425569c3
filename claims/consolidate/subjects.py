"""Link claims to the subjects that they name, making a subject of each new name."""

from collections.abc import Collection, Mapping

from claims.english import names
from claims.models import Alias, Naming, Subject
from claims.store.bulk import among, build, insert
from claims.store.writing import batches


def link_subjects(named: Mapping[int, Collection[str]], relinked: Collection[int]) -> None:
    """`named` has the names in each claim. The `relinked` claims lose their earlier links."""
    if relinked:
        Naming.objects.filter(claim__in=among(relinked)).delete()
    subjects = subjects_for({name for found in named.values() for name in found})
    links = {(claim, subjects[name]) for claim, found in named.items() for name in found}
    insert(build(Naming, claim_id=claim, subject_id=subject) for claim, subject in links)


def subjects_for(spellings: Collection[str]) -> dict[str, int]:
    found: dict[str, int] = {}
    for batch in batches(spellings):
        found.update(Alias.objects.filter(name__in=batch).values_list("name", "subject"))
    for batch in batches(sorted(set(spellings) - set(found))):
        found.update(_add_aliases(batch))
    return found


def _add_aliases(spellings: list[str]) -> dict[str, int]:
    """Each joins the subject of another spelling with its stem, or else makes a new one."""
    stems = {name: names.stem(name) for name in spellings}
    wanted = among(set(stems.values()))
    by_stem = {subject.stem: subject for subject in Subject.objects.filter(stem__in=wanted)}
    for alias in Alias.objects.filter(stem__in=wanted).select_related("subject").order_by("-pk"):
        by_stem[alias.stem] = alias.subject
    # The fullest spelling names the subject, whichever came first.
    new = []
    for name in sorted(spellings, key=_fullest_first):
        stem = stems[name]
        if (subject := by_stem.get(stem)) is None:
            new.append(by_stem.setdefault(stem, build(Subject, stem=stem, name=name)))
        elif (
            subject.stem == stem
            and not subject.renamed
            and _fullest_first(name) < _fullest_first(subject.name)
        ):
            subject.name = name
            subject.save(update_fields=["name"])
    insert(new)
    insert(
        build(
            Alias,
            subject_id=by_stem[stem].pk,
            name=name,
            stem=stem,
            merged=by_stem[stem].stem != stem,
        )
        for name, stem in stems.items()
    )
    return {name: by_stem[stem].pk for name, stem in stems.items()}


def _fullest_first(name: str) -> tuple[int, str]:
    return -len(name), name
