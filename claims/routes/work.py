"""Pieces of work, the report and sessions, as JSON."""

from datetime import date, datetime

import orjson
from django.http import HttpRequest, HttpResponse
from ninja import Field, Query, Router, Schema

from claims.routes.schemas import ERRORS, Body
from claims.routes.strict import only_parameters
from claims.work import edits
from claims.work.markdown import report_markdown
from claims.work.pieces import State
from claims.work.report import Report, piece, report, window_of
from claims.work.sessions import sessions

router = Router(tags=["work"])


class SessionsIn(Schema):
    during: str | None = Field(None, description="A..B, 2026-10, 2026-W41. By default last week")
    project: str = ""
    agent: str = Field("", description="claude-code, codex and so on")


class ReportIn(SessionsIn):
    hidden: bool = Field(False, description="Also the pieces that the owner hid")
    brief: bool = Field(False, description="Only the surest few points of each piece")


class PointOut(Schema):
    text: str
    day: date
    latest_day: date | None = Field(description="If it lies some time from `day` to this one")
    claims: list[str]
    session: str
    turn: str = Field(description="The key of the turn that it was read from")
    written_by: str | None = Field(description="The model that worded it, if one did")


class PieceOut(Schema):
    id: str
    title: str
    title_by: str | None = Field(description='"owner", or the model that worded it')
    source: PointOut = Field(description="Where the rules found the title")
    project: str | None
    days: list[date]
    state: State
    minutes: int
    sessions: list[str]
    links: list[str]
    points: list[PointOut]
    open: list[str]


class ReportWindowOut(Schema):
    start: date | None
    end: date | None
    origin: str


class DayOut(Schema):
    day: date
    minutes: int


class ReportOut(Schema):
    window: ReportWindowOut
    minutes: int
    days: list[DayOut] = Field(description="Oldest first. Parallel sessions count once")
    work: list[PieceOut]
    other: list[PointOut] = Field(description="What happened outside coding work")


class SessionOut(Schema):
    id: str
    agent: str
    project: str | None
    title: str
    start: datetime
    end: datetime
    minutes: int
    branch: str | None
    files: list[str]
    resume: str | None = Field(description="The shell command that reopens it")
    links: list[str]


class SessionsOut(Schema):
    sessions: list[SessionOut]


class TitleIn(Body):
    title: str = Field(description="Empty brings back the title that the rules chose")


class MergeIn(Body):
    other: str = Field(description="The id of the piece to merge with")


class SplitIn(Body):
    turn: str = Field(description="A point's `turn`. The new piece starts at its prompt")


class HideIn(Body):
    hidden: bool = True


_PIECE = {200: PieceOut, **ERRORS}
_MARKDOWN = {"responses": {200: {"content": {"text/markdown": {"schema": {"type": "string"}}}}}}


@router.get("/report", response={200: ReportOut, **ERRORS})
def get_report(request: HttpRequest, asked: Query[ReportIn]) -> HttpResponse:
    """A window's pieces of work. It calls no language model."""
    only_parameters(request, ReportIn.model_fields)
    return _json(_report(asked).to_json())


@router.get("/report.md", response={200: None, **ERRORS}, openapi_extra=_MARKDOWN)
def get_report_markdown(request: HttpRequest, asked: Query[ReportIn]) -> HttpResponse:
    """The same report as Markdown."""
    only_parameters(request, ReportIn.model_fields)
    return HttpResponse(
        report_markdown(_report(asked)), content_type="text/markdown; charset=utf-8"
    )


def _report(asked: ReportIn) -> Report:
    window = window_of(asked.during)
    return report(window, asked.project, asked.agent, asked.hidden, brief=asked.brief)


@router.get("/sessions", response={200: SessionsOut, **ERRORS})
def get_sessions(request: HttpRequest, asked: Query[SessionsIn]) -> HttpResponse:
    """The coding sessions that were active in a window, oldest first."""
    only_parameters(request, SessionsIn.model_fields)
    found = sessions(window_of(asked.during), asked.project, asked.agent)
    return _json({"sessions": [session.to_json() for session in found]})


@router.get("/work/{piece_id}", response=_PIECE)
def get_piece(request: HttpRequest, piece_id: str) -> HttpResponse:
    """One piece of work, with all its days and points."""
    only_parameters(request)
    return _json(piece(piece_id).to_json())


@router.post("/work/{piece_id}/title", response=_PIECE)
def retitle(request: HttpRequest, piece_id: str, body: TitleIn) -> HttpResponse:
    only_parameters(request)
    return _json(piece(edits.retitle(piece_id, body.title)).to_json())


@router.post("/work/{piece_id}/merge", response=_PIECE)
def merge(request: HttpRequest, piece_id: str, body: MergeIn) -> HttpResponse:
    only_parameters(request)
    return _json(piece(edits.merge(piece_id, body.other)).to_json())


@router.post("/work/{piece_id}/split", response=_PIECE)
def split(request: HttpRequest, piece_id: str, body: SplitIn) -> HttpResponse:
    """Answers with the new piece."""
    only_parameters(request)
    return _json(piece(edits.split(piece_id, body.turn)).to_json())


@router.post("/work/{piece_id}/hide", response=_PIECE)
def hide(request: HttpRequest, piece_id: str, body: HideIn) -> HttpResponse:
    only_parameters(request)
    return _json(piece(edits.hide(piece_id, body.hidden)).to_json())


def _json(document: object) -> HttpResponse:
    return HttpResponse(orjson.dumps(document), content_type="application/json")
