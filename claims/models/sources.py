"""Where memories come from: projects, watched folders, sources and their archived turns."""

from django.db import models

from claims.dating.said import parse_said
from claims.sources import turns

# Raise it when the readers or the rules find more than before. `claims.ingest.files.upgrade` then
# reads every source again.
READING = 5


def current_reading() -> int:
    return READING


class Project(models.Model):
    """A repository, with its worktrees and subfolders."""

    root = models.TextField(unique=True)
    name = models.TextField()
    excluded = models.BooleanField(default=False)
    merged_into = models.ForeignKey("self", models.SET_NULL, null=True, related_name="merged")
    former_names = models.JSONField(default=list)  # filters still answer to them
    follows_git = models.BooleanField(default=False)  # the owner's commits are read

    def __str__(self) -> str:
        return self.name


class Folder(models.Model):
    """A folder that the owner named, and that `serve` watches."""

    path = models.TextField(unique=True)
    added_at = models.DateTimeField(auto_now_add=True)
    scanned_at = models.DateTimeField(null=True)
    error = models.TextField(default="")


class Source(models.Model):
    """A file. `size` and `mtime_ns` only tell that it changed; they never date anything."""

    class State(models.TextChoices):
        PENDING = "pending"
        DONE = "done"
        FAILED = "failed"
        SKIPPED = "skipped"  # found in a folder, but in no format that we read

    key = models.CharField(max_length=16, unique=True)
    path = models.TextField()
    kind = models.CharField(max_length=16, default="")
    state = models.CharField(max_length=16, choices=State, default=State.PENDING, db_index=True)
    size = models.BigIntegerField(default=0)
    mtime_ns = models.BigIntegerField(default=0)
    said = models.CharField(max_length=40, default="")  # `--said-at`, for turns with no date
    problems = models.JSONField(default=list)  # [{"line", "message"}]
    remarks = models.JSONField(default=list)  # worth telling, but no fault
    # Its keys before it moved, each with the Unix time at which it was last read there.
    former_keys = models.JSONField(default=dict)
    withheld = models.BooleanField(default=False)  # it has turns of an excluded project
    read_at = models.DateTimeField(null=True)
    # The `READING` that read it. Set it to 0 to have it read again.
    reading = models.SmallIntegerField(default=current_reading)
    date_order = models.CharField(max_length=3, default="")  # the owner's, when it was read
    undated = models.BooleanField(default=False)  # none of its turns has a date of its own
    missing_at = models.DateTimeField(null=True)  # when its file was found to be gone
    kept = models.BooleanField(default=False)  # the owner keeps it although its file is gone

    @property
    def is_note(self) -> bool:
        return self.kind in (turns.SourceKind.NOTE, turns.SourceKind.MEMORY)

    @property
    def awaits_choice(self) -> bool:
        """A missing note is kept or withdrawn by the owner. Any other file is simply kept."""
        return self.is_note and self.missing_at is not None and not self.kept

    @property
    def is_local(self) -> bool:
        """Whether this store found it as a file. An import can name any path, or none."""
        imported = self.mtime_ns == 0 and self.state == self.State.DONE
        return not imported and self.path.startswith("/") and self.kind != turns.SourceKind.GIT


class Turn(models.Model):
    """An archived turn, secrets redacted, so that its claims outlive the file.

    `source` is its home. Any other source that holds it has a `Copy`.
    """

    key = models.CharField(max_length=16, unique=True)
    digest = models.CharField(max_length=16)  # of the content, to notice a rewritten turn
    source = models.ForeignKey(Source, models.CASCADE, related_name="turns", db_index=False)
    project = models.ForeignKey(Project, models.SET_NULL, null=True, related_name="turns")
    session = models.TextField()
    ref = models.TextField()
    position = models.IntegerField()
    line = models.IntegerField(default=0)
    role = models.CharField(max_length=16)
    voice = models.CharField(max_length=16)
    speaker = models.TextField(default="")
    delegated = models.BooleanField(default=False)
    text = models.TextField()
    tool = models.JSONField(null=True)
    said = models.CharField(max_length=40, default="")  # ISO 8601, with the zone that it came with
    said_at = models.DateTimeField(null=True)
    said_on = models.DateField(null=True)  # in the owner's time zone
    extractor = models.CharField(max_length=16, default="rules")
    agent = models.CharField(max_length=32, default="")
    entry_first = models.DateField(null=True)  # the period of its journal entry, if it is in one
    entry_last = models.DateField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["source", "position"], name="turn_in_source"),
            models.Index(fields=["session"], name="turn_in_session"),
        ]

    def as_read(self) -> turns.Turn:
        """The turn as its reader gave it. Select `project` with it."""
        first, last = self.entry_first, self.entry_last
        return turns.Turn(
            key=self.key,
            session=self.session,
            ref=self.ref,
            role=turns.Role(self.role),
            text=self.text,
            said=parse_said(self.said) if self.said else None,
            speaker=self.speaker,
            voice=turns.Voice(self.voice),
            project=turns.ProjectRef(self.project.root, self.project.name)
            if self.project
            else None,
            tool=self.tool and turns.ToolCall.from_json(self.tool),
            delegated=self.delegated,
            line=self.line,
            agent=self.agent,
            entry=turns.Entry(first, last) if first and last else None,
        )


class Copy(models.Model):
    """A turn's place in a source that is not its home: a fork, a backup, another export."""

    turn = models.ForeignKey(Turn, models.CASCADE, related_name="copies", db_index=False)
    source = models.ForeignKey(Source, models.CASCADE, related_name="copies")
    session = models.TextField()
    ref = models.TextField()
    position = models.IntegerField()
    line = models.IntegerField(default=0)
    differs = models.BooleanField(default=False)  # the archive has the home's wording, not this

    class Meta:
        constraints = [models.UniqueConstraint(fields=["turn", "source"], name="copied_once")]


class StaleSession(models.Model):
    """A coding session whose turns or claims changed, so that its work must be rebuilt."""

    session = models.TextField(primary_key=True)
