"""The claim for a commit that was read from a repository."""

import re
from collections.abc import Iterator

from claims.extract.coding.act import Act, Deed, same_commit
from claims.extract.coding.wording import in_project, known, quoted
from claims.extract.statement import Echo, Topic
from claims.sources.turns import ToolCall, Turn

_PULL_REQUEST = re.compile(r"Merge pull request #(\d{1,9})\b")
_BRANCH = re.compile(r"Merge (?:remote-tracking )?branch '([^']+)'")


def find_recorded(turn: Turn, tool: ToolCall) -> Iterator[Act]:
    """The reader's details say which earlier commit this one rewords or repeats, if any."""
    subject = turn.text.partition("\n")[0]
    span, place = (0, len(subject)), in_project(turn)
    if pull := _PULL_REQUEST.match(subject):
        text, name = f"The user merged pull request #{pull[1]}{place}", f"#{pull[1]}"
        act = Act(turn, *span, Topic.PULL_REQUEST, Deed.MERGED, text, name, artefact=name)
        yield act.shared(("merged", name), Echo.RECORD)
    elif branch := _BRANCH.match(subject):
        name = known(branch[1])
        act = Act(
            turn,
            *span,
            Topic.COMMIT,
            Deed.MERGED,
            f"The user merged the branch {name}{place}",
            name,
        )
        yield act.shared(("merged", name), Echo.RECORD)
    else:
        details = tool.details
        repeats = details.get("follows") or details.get("repeats")
        yield Act(
            turn,
            *span,
            Topic.COMMIT,
            Deed.COMMITTED,
            f"The user committed {quoted(subject)}{place}",
            subject,
            title=subject,
            sha=details.get("sha", ""),
            same=same_commit(repeats or details.get("first_subject") or subject),
            echo=Echo.COPY if repeats else Echo.RECORD,
        )
