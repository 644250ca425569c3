"""Of all that could be said of some work, choose the points that a report shows."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from claims.extract.coding.gist import gist
from claims.work.telling.exchanges import Exchange
from claims.work.telling.part import FOLDED, LEADS, SHOWN, Line
from claims.work.telling.replies.merit import detail
from claims.work.telling.replies.phrases import telling_words
from claims.work.telling.replies.said import GIVEN, NAMES, Form, Sort
from claims.work.telling.requested import introduced
from claims.work.telling.worth.signals import Option, Seen, beside
from claims.work.telling.worth.weights import Scale, chance

# The least chance that a line tells something new and tells it well, for it to be:
_SHOWS = 0.25
_FILLS = 0.12  # shown, if long work would look bare
_KEPT = 0.04  # on the piece's own page
_CLOSES_A_GAP = 0.02  # shown, if the report would lack a change or its cause
_NEVER = 2
_SAME, _SAME_CAUSE = 0.8, 0.45  # of its words, with which a line says what another does
_RUN = 7  # words
_DETAIL = 0.5  # from which a line is about the insides of the code
_MOST_OF_AN_EXCHANGE = 4
_LAST_RESORTS = (Form.UNDER_WAY, Form.ENQUIRY)  # they say what was asked, and not what came of it
_CAUSES = (Form.CAUSE, Form.VERDICT, Form.REASON, Form.BODY)
_BARE = (Form.STATEMENT, Form.VERDICT, Form.CAUSE)
_STILL_BROKEN = re.compile(
    r"(?i).{0,25}\bstill (?:\w+ ){0,2}(?:not|no|\w+n['’]?t|fail\w*|broken|the same)\b"
)


def choose_points(rated: Sequence[Seen], title: Option | None) -> Iterator[Line]:
    """One at a time, the line that adds most to the title and to the lines before it.

    Each has a weight that shows it or folds it away. The title's own line is among them, since
    the piece may get another title.
    """
    scale, told = Scale("point"), told_at_first(rated, title)
    if title and title.form not in GIVEN | NAMES:
        yield title.line._replace(weight=LEADS + 0.7)
    options = [its for its in rated if its.option.form not in GIVEN | NAMES]
    alone = {seen: scale.weigh(seen) for seen in options if seen.option is not title}

    def odds_of(seen: Seen) -> float:
        return chance(alone[seen] + scale.total(seen.option.form.sort, beside(seen.option, told)))

    odds = {seen: odds_of(seen) for seen in alone}
    kept: Counter[Exchange] = Counter()
    while odds:
        best = max(odds, key=lambda seen: (seen.option.form not in _LAST_RESORTS, odds[seen]))
        # A new line makes the others less needed, so only the best is weighed again.
        if odds[best] >= _CLOSES_A_GAP and (now := odds_of(best)) < odds[best]:
            odds[best] = now
            continue
        now, option, exchange = odds.pop(best), best.option, best.option.exchange
        same = [its for its in told if its.exchange is exchange and its.form not in NAMES]
        if now >= _least(option, same, told):
            told.append(option)
            text = option.line.text
            text = introduced(text, exchange) if option.form in _BARE else text
            weight = SHOWN + now / 2 if same else LEADS + now
            yield option.line._replace(text=text, weight=round(weight, 3))
        elif now >= _KEPT and kept[exchange] + len(same) < _MOST_OF_AN_EXCHANGE:
            kept[exchange] += 1
            spare = 0 if exchange.files and not (same or exchange.told) else _FILLS
            yield option.line._replace(weight=round(FOLDED + min(now, _SHOWS) - spare, 3))


def told_at_first(rated: Sequence[Seen], title: Option | None) -> list[Option]:
    options = (seen.option for seen in rated)
    return [
        its for its in options if its is title or (its.form in GIVEN and its.line.weight >= SHOWN)
    ]


def _least(option: Option, same: Sequence[Option], told: Sequence[Option]) -> float:
    """The chance that a line needs to be shown, beside the `same` exchange's other lines."""
    if option.form in _LAST_RESORTS:
        return _NEVER if same or option.exchange.told else 0
    rivals = same if option.form is Form.TEST else told  # a test has the name of what it tests
    if _did_not_help(option.exchange) or any(_is_retold(option, its) for its in rivals):
        return _NEVER
    if _is_a_detail(option) and any(map(_is_a_detail, told)):
        return _SHOWS
    is_wanted = _explains(option, same) or _tells_a_change(option, same)
    return _CLOSES_A_GAP if is_wanted or option.form is Form.DECISION else _SHOWS


def _explains(option: Option, same: Sequence[Option]) -> bool:
    """It is the first to give the cause of a change or of what was asked, or a review's verdict."""
    exchange, form = option.exchange, option.form
    if not (form in _CAUSES or (exchange.reviews and form.sort is Sort.STATEMENT)):
        return False
    if form is Form.CAUSE and exchange.before and not exchange.files:
        return False
    return all(its.form in GIVEN or its.form.sort is not form.sort for its in same)


def _tells_a_change(option: Option, same: Sequence[Option]) -> bool:
    """It is the first to tell a change, what a plan came to, or a second thing that was asked."""
    exchange, text = option.exchange, option.line.text
    if option.form.sort is Sort.STATEMENT or exchange.is_committed:
        return False
    if option.form is Form.TEST or exchange.mends_tests:
        return exchange.wants_tests and (option.form is Form.TEST or not same)
    changes = [its for its in same if its.form.sort is not Sort.STATEMENT]
    if exchange.plans:
        return (
            option.form in (Form.RESULT, Form.TICKED)
            and len(changes) == 1
            and not _is_a_detail(option)
        )
    is_another = not any(gist(its.line.text) & gist(text) for its in changes)
    return not changes or (is_another and len(exchange.topic.terms & gist(text)) > 1)


def _is_a_detail(option: Option) -> bool:
    is_change = option.form.sort is Sort.CHANGE and option.form is not Form.TEST
    return is_change and detail(option.line.text, option.exchange.topic) >= _DETAIL


def _is_retold(option: Option, other: Option) -> bool:
    own, are_causes = telling_words(option.line.text), {option.form, other.form} <= {*_CAUSES}
    if not _runs_of(option.line.text).isdisjoint(_runs_of(other.line.text)):
        return True
    return len(own & gist(other.line.text)) > (_SAME_CAUSE if are_causes else _SAME) * len(own)


@lru_cache(maxsize=256)
def _runs_of(text: str) -> frozenset[tuple[str, ...]]:
    """A second try at a change is often told with a long run of the first one's words."""
    words = text.lower().split()
    return frozenset(tuple(words[at : at + _RUN]) for at in range(len(words) - _RUN + 1))


def _did_not_help(exchange: Exchange) -> bool:
    prompt = exchange.following and exchange.following.prompt
    return bool(prompt and _STILL_BROKEN.match(prompt.turn.text))
