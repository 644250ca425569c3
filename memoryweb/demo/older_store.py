"""The demo's imported claims, dated by an older backfill that made the known mistakes."""

import json
from pathlib import Path

import yaml

from claims.models import Extractor, Mention, Run
from claims.store.writing import writing
from claims.transfer.importing import import_file


def import_older_store(path: Path) -> None:
    """`path` is where to write the file that is imported."""
    groups = yaml.safe_load(Path(__file__).with_name("imported.yaml").read_text(encoding="utf-8"))
    with path.open("w", encoding="utf-8") as file:
        for group in groups:
            reading = {"basis": "prose", "kind": group["kind"], "rule": group["rule"]}
            for text, cue, start in group["claims"]:
                anchor = {**reading, "cue": cue, "start": str(start)}
                print(json.dumps({"text": text, "anchor": anchor}), file=file)
    import_file(path)
    with writing():
        mentions = Mention.objects.filter(extractor=Extractor.IMPORT, turn__source__path=path)
        counts = dict.fromkeys(("examined", "dated"), mentions.count())
        run, new = Run.objects.get_or_create(key="demo", rules_version="0", defaults=counts)
        if new:
            mentions.update(run=run)
