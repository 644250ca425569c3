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
    for name in sorted(set(spellings) - set(found)):
        found[name] = _add_alias(name)
    return found


def _add_alias(name: str) -> int:
    stem = names.stem(name)
    sibling = Alias.objects.filter(stem=stem).select_related("subject").first()
    if sibling:
        subject = sibling.subject
    else:
        subject, _ = Subject.objects.get_or_create(stem=stem, defaults={"name": name})
    Alias.objects.create(subject=subject, name=name, stem=stem, merged=subject.stem != stem)
    # The fullest spelling names the subject, whichever came first.
    fuller = (-len(name), name) < (-len(subject.name), subject.name)
    if fuller and subject.stem == stem and not subject.renamed:
        Subject.objects.filter(pk=subject.pk).update(name=name)
    return subject.pk
