"""After any history of files, rulings, forgettings and imports, the store agrees with a model.

Each sentence has an invented word of its own, so the model is a set of words for each source.
MEMORYWEB_TEST_HISTORIES=200 runs that many histories of 50 steps; MEMORYWEB_TEST_SEED picks others.
"""

import os
import shutil
import tempfile
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

import pytest
from django.apps import apps
from django.conf import settings as django_settings
from django.core.management import call_command
from django.db import connection
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from claims.consolidate.rebuild import Consolidation, consolidate_all
from claims.forget import requests as forget
from claims.ingest.files import missing
from claims.ingest.pipeline import ingest
from claims.models import Claim, Job, Ruling, Source, Turn
from claims.progress import unwatched
from claims.rulings.decisions import Decision
from claims.rulings.record import rule_on
from claims.store import epoch
from claims.transfer.exporting import export_file
from claims.transfer.importing import import_file
from memoryweb.evals.scratch import scratch_store
from tests.claims.ingest.histories import note, prompts

any_one = st.integers(0, 59)
days = st.integers(1, 3)
_words = count(10**4)
steps = count()


def new_word():
    return "zq" + str(next(_words)).translate(str.maketrans("0123456789", "bdfgklmnpt")) + "ot"


def sentence(word):
    return f"I painted the {word} today."


def pick(items, number):
    items = list(items)
    return items[number % len(items)] if items else None


@dataclass(eq=False)
class File:
    """A note, or a transcript if it has a session. Each paragraph or prompt is a list of words."""

    path: Path
    day: int
    paragraphs: list
    session: str = ""
    on_disk: bool = True
    was_moved: bool = False
    removed: list = field(default_factory=list)
    version: int = 0

    @property
    def words(self):
        return {word for paragraph in self.paragraphs for word in paragraph}


class History(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        call_command("flush", interactive=False, verbosity=0)
        epoch.advance()
        self.root = Path(tempfile.mkdtemp(prefix="history-")).resolve()
        (self.root / "files").mkdir()
        self.numbers = count(1)
        self.held = {}  # each file that the store knows -> what the store has of it
        self.withdrawn, self.buried = [], []
        self.forgotten, self.unchecked = set(), False
        self.minutes = {}  # of each prompt, by its word
        self.rulings = {}  # word -> the ruling's key and verdict, and the claim's id
        self.twinned = set()  # words that have been in two turns at once
        self.barred = set()  # a word that stays on one day, and a day on which it was forgotten
        self.exports = []

    def teardown(self):
        shutil.rmtree(self.root)

    def new_path(self, day, session=""):
        number = next(self.numbers)
        name = f"{session}-{number}.jsonl" if session else f"2026-10-0{day}.md"
        (self.root / f"files/{number}").mkdir()
        return self.root / f"files/{number}" / name

    def save(self, file, write=True):
        texts = [" ".join(map(sentence, paragraph)) for paragraph in file.paragraphs]
        if write and file.session:
            minutes = (self.minutes.setdefault(p[0], len(self.minutes)) for p in file.paragraphs)
            prompts(file.path, file.session, dict(zip(minutes, texts, strict=True)))
        elif write:
            note(file.path, *texts)
        file.version = next(self.numbers)
        self.held[file] = replace(file, paragraphs=[[*each] for each in file.paragraphs])
        ingest([self.root / "files"])

    def files(self, notes=None):
        return [f for f in self.held if f.on_disk and notes in (None, not f.session)]

    def stored(self, but=()):
        held = (kept.words for file, kept in self.held.items() if file not in but)
        return set().union(*held) - self.forgotten

    def allows(self, words, day):
        return not any((word, day) in self.barred for word in words)

    @initialize()
    def begin(self):
        self.write(1, 2, coding=False)
        self.write(1, 2, coding=True)

    @rule(day=days, size=st.integers(1, 3), coding=st.booleans())
    def write(self, day, size, coding):
        session = f"s{next(self.numbers)}" if coding else ""
        paragraphs = [[new_word()] for _ in range(size)]
        self.save(File(self.new_path(day, session), 9 if coding else day, paragraphs, session))

    @precondition(lambda self: self.files())
    @rule(which=any_one, where=any_one, how=st.sampled_from(["add", "extend", "cut", "restore"]))
    def edit(self, which, where, how):
        if not (file := pick(self.files(), which)):
            return
        paragraph = pick(file.paragraphs, where)
        if how == "add" or file.session or not (paragraph or file.removed):
            file.paragraphs.append([new_word()])
        elif how == "restore" or not paragraph:
            back = [each for each in file.removed if self.forgotten.isdisjoint(each)]
            back = [each for each in back if self.allows(each, file.day)]
            self.twinned |= {word for each in back for word in each} & self.stored()
            file.paragraphs, file.removed = back + file.paragraphs, []
        elif how == "cut":
            file.paragraphs.remove(paragraph)
            file.removed.append(paragraph)
        elif self.forgotten.isdisjoint(paragraph):
            self.twinned |= {*paragraph} & self.stored(but=[file])
            paragraph.append(new_word())
        self.save(file)

    @precondition(lambda self: any(file.paragraphs for file in self.files(notes=True)))
    @rule(which=any_one)
    def empty(self, which):
        file = pick((file for file in self.files(notes=True) if file.paragraphs), which)
        file.paragraphs, file.removed = [], file.removed + file.paragraphs
        self.save(file)

    @precondition(lambda self: self.files())
    @rule(which=any_one, day=days)
    def copy(self, which, day):
        if (file := pick(self.files(), which)) and self.allows(file.words, day):
            day = file.day if file.session else day
            self.twinned |= file.words if day != file.day else set()
            # On another day, forgotten words would be news.
            kept = [[*p] for p in file.paragraphs if file.session or not self.forgotten & {*p}]
            self.save(File(self.new_path(day, file.session), day, kept, file.session))

    @precondition(lambda self: self.files(notes=False))
    @rule(which=any_one, length=any_one)
    def fork(self, which, length):
        if file := pick(self.files(notes=False), which):
            session, shared = f"s{next(self.numbers)}", file.paragraphs[: 1 + length % 3]
            self.save(File(self.new_path(9, session), 9, [*shared, [new_word()]], session))

    @precondition(lambda self: self.files())
    @rule(which=any_one, day=days)
    def rename(self, which, day):
        file = pick(self.files(), which)
        if file and file.words - self.forgotten and self.allows(file.words, day):
            self.twinned |= set() if file.session else file.words & self.stored(but=[file])
            file.day, file.was_moved = file.day if file.session else day, True
            file.path = file.path.rename(self.new_path(file.day, file.session))
            self.save(file, write=False)

    @precondition(lambda self: len(self.files()) > 1)
    @rule(which=any_one, keep=st.booleans())
    def delete(self, which, keep):
        if not (file := pick(self.files(), which)):
            return
        file.path.unlink()
        file.on_disk = False
        ingest([self.root / "files"])
        self.agrees()  # by itself, that withdraws nothing
        if keep or file.session:
            missing.keep(missing.missing_notes())
        else:
            missing.withdraw_notes(missing.missing_notes())
        if not (keep or file.session) or not file.words - self.forgotten:
            del self.held[file]
            self.withdrawn.append(file)

    @precondition(lambda self: self.withdrawn)
    @rule(which=any_one)
    def put_back(self, which):
        back = (f for f in self.withdrawn if not (f.was_moved or f.words & self.forgotten))
        if (file := pick(back, which)) and self.allows(file.words, file.day):
            self.twinned |= file.words & self.stored()
            self.withdrawn.remove(file)
            file.on_disk = True
            self.save(file)

    @precondition(lambda self: self.stored() - self.rulings.keys())
    @rule(which=any_one, verdict=st.sampled_from(["confirm", "reject"]))
    def judge(self, which, verdict):
        if word := pick(sorted(self.stored() - self.rulings.keys()), which):
            claim = Claim.objects.filter(text__contains=word).earliest("said_order")
            if claim.verdict and word in self.twinned:
                return  # The ruling outlived a forgotten twin, which the model does not follow.
            made = rule_on(claim.key, Decision(Ruling.Verdict(verdict))).ruling
            self.rulings[word] = made.key, verdict, claim.key

    @precondition(lambda self: len(self.stored()) > 2)
    @rule(which=any_one)
    def forget_a_claim(self, which):
        if word := pick(sorted(self.stored()), which):
            key = Claim.objects.filter(text__contains=word).earliest("said_order").key
            forget.forget_claim(key, everywhere=True)
            self.finish_forgetting({word})

    @precondition(lambda self: len(self.held) > 1)
    @rule(which=any_one, everywhere=st.booleans())
    def forget_a_file(self, which, everywhere):
        file = pick(self.held, which)
        if not (file and (source := Source.objects.filter(path=self.held[file].path).first())):
            return
        words = self.held[file].words - self.forgotten
        everywhere &= not words & self.twinned  # a twin may be part of a longer paragraph
        going = words if everywhere else words - self.stored(but=[file])
        forget.forget_sources([source], everywhere=everywhere)
        self.barred |= {(word, self.held[file].day) for word in words & self.twinned}
        self.finish_forgetting(going)
        left = set(Source.objects.values_list("path", flat=True))
        gone = [f for f, kept in self.held.items() if str(kept.path) not in left]
        assert file in gone and all(self.held[f].words <= self.forgotten for f in gone if f != file)
        for each in gone:
            for word in set().union(*each.removed) | (self.held[each].words & self.twinned):
                self.rulings.pop(word, None)
            del self.held[each]
            self.withdrawn = [other for other in self.withdrawn if other is not each]
            if each.on_disk and each.words and each.words <= self.forgotten:
                self.buried.append(each)
            each.on_disk = False

    @precondition(lambda self: self.buried)
    @rule(which=any_one, day=days)
    def rename_a_forgotten_file(self, which, day):
        file = pick(self.buried, which)
        file.path = file.path.rename(self.new_path(day, file.session))
        ingest([self.root / "files"])
        self.unchecked = True

    def finish_forgetting(self, words):
        for job in Job.objects.filter(kind="forget"):
            forget.forget_job(unwatched, **job.args)
            job.delete()
        # A file that had a word once, and no longer did, was not asked to forget it.
        self.exports = [
            (path, held)
            for path, held in self.exports
            if all(
                file in self.held and then.words & words <= self.held[file].words
                for file, then in held.items()
                if then.words & words
            )
        ]
        self.forgotten |= words
        self.unchecked = True

    @rule(elsewhere=st.booleans())
    def export(self, elsewhere):
        path = self.root / f"{next(self.numbers)}.jsonl"
        export_file(path)
        if not Claim.objects.exists():
            return
        self.exports.append((path, dict(self.held)))
        if elsewhere:
            here = contents()
            with scratch_store():
                import_file(path)
                assert contents() == here

    @precondition(lambda self: self.exports)
    @rule(which=any_one)
    def import_an_earlier_export(self, which):
        """It brings back the notes that were withdrawn, as it has them, and nothing else."""
        export = pick(self.exports, which)
        if export and all(self.allows(then.words, then.day) for then in export[1].values()):
            assert import_file(export[0]).forgotten_there is None
            for file, then in export[1].items():
                later = file not in self.held or self.held[file].version < then.version
                if later and file in self.withdrawn and then.words - self.forgotten:
                    self.twinned |= then.words
                    self.held[file] = then
            self.unchecked = True

    @invariant()
    def agrees(self):
        claims = list(
            Claim.objects.values_list("text", "mentions__turn__said_on", "verdict", "key")
        )
        said = {(text.split()[-1].rstrip("."), day.day) for text, day, *_ in claims}
        held = {(word, kept.day) for kept in self.held.values() for word in kept.words}
        assert said == {(word, day) for word, day in held if word not in self.forgotten}
        made = set(Ruling.objects.values_list("key", flat=True))
        for word, (ruling, verdict, key) in self.rulings.items():
            assert (ruling in made) != (word in self.forgotten), word
            if word in self.stored() - self.twinned:
                assert [rest for text, _, *rest in claims if word in text] == [[verdict, key]]

    @invariant()
    def has_no_forgotten_word(self):
        next(steps)
        texts = str([*Turn.objects.values_list("text")])
        if self.unchecked:  # since a forgetting or an import: every table, and every byte
            texts += str([[*model.objects.values_list()] for model in apps.get_models()])
            files = [*django_settings.MEMORYWEB_HOME.rglob("*")]
            if connection.vendor == "sqlite":
                store = Path(connection.settings_dict["NAME"])
                files += store.parent.glob(f"{store.name}*")
            texts += "".join(f.read_text("latin-1") for f in files if f.is_file())
            assert consolidate_all() == Consolidation()
        assert [word for word in self.forgotten if word in texts] == []
        self.unchecked = False


def contents():
    claims = Claim.objects.values_list("key", "text", "start", "verdict", "session")
    turns = Turn.objects.values_list("key", "source__key", "copies__source__key")
    rulings = Ruling.objects.values_list("key", "mentions__key", "absent_mentions__key")
    return [sorted(rows, key=str) for rows in (claims, turns, rulings)]


@pytest.mark.django_db(transaction=True)
def test_the_store_agrees_with_the_model_after_every_step():
    limits = settings(
        max_examples=int(os.environ.get("MEMORYWEB_TEST_HISTORIES", "3")),
        stateful_step_count=50,
        deadline=None,
        database=None,
        phases=[Phase.generate],  # A history is short enough to read, and slow to shrink.
        suppress_health_check=list(HealthCheck),
    )
    seeded = seed(int(os.environ.get("MEMORYWEB_TEST_SEED", "1")))(History)
    run_state_machine_as_test(seeded, settings=limits)
    print(f"Steps checked: {next(steps)}")
