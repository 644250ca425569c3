"""Claims as list items. A week has thousands, so they are formatted here and not by a template."""

from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from html import escape

from django import template
from django.urls import get_script_prefix, reverse
from django.utils.safestring import SafeString

from claims.dating.anchor import Anchor, Kind, Mood
from claims.dating.readings import reach
from claims.dating.window import Window
from claims.dating.words import describe, describe_days
from claims.extract.statement import Topic
from claims.models import Claim
from claims.query.listing.sections import caveat
from claims.query.result import Hit
from claims.views.sessions.markdown import with_code
from claims.views.sessions.places import place_url
from claims.views.timeline.days import Day, SessionDay
from claims.views.timeline.selection import Selection
from claims.views.wording import labelled_text, page_text

register = template.Library()

_LABELS: dict[str, str] = {
    Topic.FACT: "Said",
    Topic.DECISION: "Decision",
    Topic.TASK: "Task",
    Topic.COMMIT: "Commit",
    Topic.PULL_REQUEST: "PR, issue",
    Topic.FILES: "Files",
    Topic.TESTS: "Tests",
    Topic.RELEASE: "Shipped",
    Topic.REPORT: "Report",
    Topic.REVIEW: "Review",
    Topic.FINDING: "Finding",
}
_VERDICTS = {"confirm": "confirmed", "correct": "corrected", "reject": "date rejected"}
_MOST_TICKS = 14


@register.simple_tag
def claim_rows(
    hits: Iterable[Hit],
    today: date,
    window: Window | None = None,
    under_day: bool = False,
    labelled: bool = False,
) -> SafeString:
    """Under its day's heading, an event need not repeat its date."""
    before, after = _around_key(get_script_prefix())
    rows = []
    for hit in hits:
        anchor = hit.anchor
        label = f'<span class="topic">{_LABELS.get(hit.topic, "")}</span>' if labelled else ""
        said = hit.text, hit.quote, anchor.cue if anchor else "", hit.topic
        text = labelled_text(*said, hit.project) if labelled else page_text(*said)
        notes = bar = ""
        if word := caveat(hit, today):
            notes += f' <span class="badge warn">{word}</span>'
        if word := _VERDICTS.get(hit.verdict, ""):
            notes += f' <span class="badge">{word}</span>'
        if not (under_day and anchor and anchor.kind is Kind.EVENT):
            notes += f' <span class="when">{_when(hit, under_day)}</span>'
            bar = _bar(anchor, window) if anchor and window else ""
        rows.append(
            f'<li class="claim{"" if labelled else " plain"}">'
            f'<a href="{before}{escape(hit.id)}{after}" data-claim aria-expanded="false">'
            f"{label}<span>{with_code(text)}{notes}</span>{bar}</a></li>"
        )
    return SafeString("".join(rows))


@register.simple_tag
def project_rows(
    day: Day, selection: Selection, hues: dict[str, str], unfolded: bool
) -> SafeString:
    """A day's claims: a box for each project, and one for notes and chats."""
    boxes = []
    for project, sessions in day.projects:
        name = "Notes and chats"
        if project:
            url = escape(selection.project_url(project))
            name = f'<a href="{url}" title="Show only this project">{escape(project)}</a>'
        rows = "".join(_session(each, selection, bool(project), unfolded) for each in sessions)
        hue = hues.get(project, "")
        boxes.append(f'<div class="project {hue}"><h4 class="dotted">{name}</h4>{rows}</div>')
    return SafeString("".join(boxes))


def _session(session: SessionDay, selection: Selection, labelled: bool, unfolded: bool) -> str:
    """Its claims of one day, folded under its headline if it has one."""
    labelled = labelled and bool(session.headline)
    rows = claim_rows(session.hits, selection.today, selection.window, True, labelled)
    listed = f'<ul class="claims">{rows}</ul>'
    if not session.headline:
        return listed
    return (
        f'<details class="session" id="s-{session.key}"{" open" * unfolded}>'
        f'<summary data-stop><span class="headline">{with_code(session.headline)}</span> '
        f'<span class="hint">{session.counts}</span></summary>{listed}'
        f'<p class="hint onward"><a href="{place_url(session.session)}">Read it all</a></p>'
        "</details>"
    )


@register.filter
def own_words(claim: Claim) -> str:
    return page_text(claim.text, claim.quote, claim.cue, claim.topic)


def claim_url(key: str) -> str:
    """Escaped. `reverse` is too slow to call for each row."""
    return escape(key).join(_around_key(get_script_prefix()))


@lru_cache
def _around_key(script_prefix: str) -> list[str]:
    return reverse("claim", args=["KEY"]).rsplit("KEY", 1)


def _when(hit: Hit, under_day: bool) -> str:
    when = describe(hit.anchor)
    if hit.said_on and not hit.anchor:
        when += f", said on {describe_days(hit.said_on, hit.said_on)}"
    return f"{when} · {escape(hit.project)}" if hit.project and not under_day else when


def _bar(anchor: Anchor, window: Window) -> str:
    """The window from left to right: solid where the claim surely held, pale where it may have."""
    if not (window.start and window.end) or window.start == window.end:
        return ""
    if anchor.mood is Mood.NEGATED:
        return ""
    days = (window.last - window.first).days + 1

    def stretch(name: str, first: date, last: date) -> str:
        left = max((first - window.first).days, 0)
        width = min((last - window.first).days + 1, days) - left
        place = f'x="{left / days:.1%}" width="{max(width / days, 0.02):.1%}"'
        return f'<rect class="{name}" {place} height="10"/>' if width > 0 else ""

    first, last = reach(anchor)
    shapes = [stretch("track", window.first, window.last), stretch("maybe", first, last)]
    sure_until = last if last == date.max else anchor.sure_until
    if anchor.mood is Mood.ACTUAL and anchor.sure_from and sure_until:
        shapes.append(stretch("sure", anchor.sure_from, sure_until))
    if days <= _MOST_TICKS:
        shapes += [
            f'<line x1="{n / days:.1%}" x2="{n / days:.1%}" y2="10"/>' for n in range(1, days)
        ]
    return f'<svg class="bar" aria-hidden="true">{"".join(shapes)}</svg>'
