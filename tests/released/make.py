"""Makes the files in tests/fixtures/released with the first release. See the README there."""

import gzip
import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

import django
import interface
import sources

OUT = Path(__file__).parent.parent / "fixtures/released"


def fill(folder):
    from claims.upkeep.corrections import Correction
    from claims.upkeep.decisions import Decision
    from claims.upkeep.naming import exclude_project, rename_project, rename_subject
    from claims.upkeep.overruling import override
    from claims.upkeep.recasting import Recast
    from claims.upkeep.rulings import rule_on, undo

    from claims.jobs import enqueue
    from claims.models import Claim, Job, Preferences, Project, Ruling, Subject

    def key(word):
        return Claim.objects.filter(text__contains=word).earliest("said_order").key

    def rule(word, verdict, **fields):
        return rule_on(key(word), Decision(Ruling.Verdict(verdict), **fields)).ruling

    run("ingest", *sources.write_sources(folder))
    (folder / "older.jsonl").write_text('{"text": "In 2019 the user interned at a lab."}\n')
    run("import", folder / "older.jsonl")
    run("validity")
    rule("bike", "correct", correction=Correction(when="14 February 2026"), reason="It was earlier")
    rule("shed", "reject")
    rule("Ana", "discard")
    rule("Kestrel", "confirm")
    undo(rule("marathon", "reject").key)
    parts = ("The user bought a lamp yesterday.", "The user bought a rug yesterday.")
    rule("lamp", "split", parts=tuple(Correction(text) for text in parts))
    rowed = Claim.objects.get(key=key("rowed"))
    override(rowed.basis, rowed.rule, Recast.UNDATED, pattern="", grounds="A trial")
    run("forget", "--claim", key("Zanzibar"), "--yes")
    run("forget", "--source", folder / "notes/2026-07-01.md", "--yes")
    exclude_project(Project.objects.get(name="recipe-box"), True)
    rename_subject(Subject.objects.get(name="Meera"), "Meera Rao")
    Preferences.objects.update_or_create(pk=1, defaults={"week_start": 0, "date_order": "dmy"})
    rename_project(Project.objects.get(name="tidewatch"), "tides")
    run("redate")
    Job.objects.all().delete()
    enqueue("validity", delay=1)


def facts():
    from claims.models import Claim, Ruling

    claims = {
        c.key: [c.text, c.status, c.verdict, c.anchor and c.anchor.to_json()]
        for c in Claim.objects.order_by("key")
    }
    rulings = {
        r.key: [r.verdict, sorted(m.key for m in r.mentions.all())]
        for r in Ruling.objects.order_by("key")
    }
    return {"claims": claims, "rulings": rulings}


def run(*arguments):
    from memoryweb.cli import main

    assert main([str(argument) for argument in arguments]) == 0


def main(what, release):
    sys.path.insert(0, release)
    os.environ["DJANGO_SETTINGS_MODULE"] = "memoryweb.settings"
    django.setup()
    if what == "interface":
        with tempfile.TemporaryDirectory() as folder:
            names = sorted({*interface.declared(), *interface.printed(folder)})
        (OUT / "interface.txt").write_text("".join(f"{name}\n" for name in names))
        return
    from django.conf import settings
    from django.db import connection

    folder = Path("/home/dev/sources")
    fill(folder)
    run("export", folder / "export.jsonl")
    run("backup", folder / "backup.sqlite3")
    (OUT / "facts.json").write_text(json.dumps(facts(), indent=1, ensure_ascii=False) + "\n")
    connection.close()
    store = settings.MEMORYWEB_HOME / "store.sqlite3"
    for path in (folder / "export.jsonl", folder / "backup.sqlite3", store):
        (OUT / f"{path.name}.gz").write_bytes(gzip.compress(path.read_bytes(), mtime=0))
    shutil.rmtree(folder)


if __name__ == "__main__":
    main(*sys.argv[1:])
