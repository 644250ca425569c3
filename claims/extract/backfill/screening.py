"""A quick look that spares most claims the tagger, and the rules' process its start."""

import re

# With no said-at only a phrase with a year resolves: 2019, '19, 3/4/19, FY24, the 90s.
_YEAR = re.compile(r"[12]\d\d\d|['’]\d\d|\d[/.-]\d\d?[/.-]\d\d|\d0s", re.ASCII)


def may_hold_a_date(text: str, has_said_at: bool) -> bool:
    if _YEAR.search(text):
        return True
    if not has_said_at:
        return False
    from claims.dating.cues.finder import find_cues

    return any(cue.period or cue.length for cue in find_cues(text))
