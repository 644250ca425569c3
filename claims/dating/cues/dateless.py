"""Time phrases that name no days: they recur, are vague, or count from some other event."""

from dataclasses import dataclass

from claims.dating.cues.patterns import Table
from claims.dating.relation import Relation


@dataclass(frozen=True, slots=True)
class Dateless:
    relation: Relation
    pattern: str
    example: str


_NAME = "UNIT|WEEKDAY|MONTH|SEASON|PART|christmas|easter"
_PLURAL = "WEEKDAYS|weekends|weekdays|weeknights|mornings|afternoons|evenings|summers|winters"
_EARLY = "first|second|third|fourth|fifth|sixth|seventh|final"
_LONG = "UNITS|ages|awhile|forever"
_R, _V, _O, _N = Relation.RECURRING, Relation.VAGUE, Relation.RELATIVE, Relation.NOW

DATELESS = Table(
    [
        Dateless(_R, f"almost|nearly? every|each other|single|NTH? {_NAME} PART?", "every Monday"),
        Dateless(_R, "every|each WEEKDAY ,? WEEKDAY? ,? and|or|to|- WEEKDAY", "every Mon and Fri"),
        Dateless(_R, "every N|few|couple of? UNITS", "every two weeks"),
        Dateless(_R, "every|each weekday|weeknight", "every weekday"),
        Dateless(_R, f"on|at|most? the? {_PLURAL}", "on Mondays"),
        Dateless(_R, "on? WEEKDAYS and|or WEEKDAYS", "on Mondays and Fridays"),
        Dateless(_R, "on? WEEKDAY mornings|afternoons|evenings|nights", "on Friday nights"),
        Dateless(_R, "on? the NTH|last WEEKDAY|day? of every|each month", "the 1st of each month"),
        Dateless(_R, "once|twice in? a|an|per|every UNIT", "twice a week"),
        Dateless(_R, "N times a|an|per|every UNIT", "three times a day"),
        Dateless(_R, "per UNIT", "per month"),
        Dateless(_V, "just|very|only? recently|lately|someday|soon|eventually", "recently"),
        Dateless(_V, "a long|little|short|good? while|time|bit ago|back", "a while ago"),
        Dateless(_V, f"many|some? {_LONG} ago|back", "years ago"),
        Dateless(_V, "not? so|too? long ago", "long ago"),
        Dateless(_V, "some time ago|back", "some time ago"),
        Dateless(_V, "a? few|several years|decades ago|back", "a few years ago"),
        Dateless(_V, f"for|in many|some? {_LONG} now?", "for years"),
        Dateless(_V, "for|in quite? a|some long|little? while|time|bit now?", "for a while"),
        Dateless(_V, "one|some day", "one day"),
        Dateless(_V, "at some point", "at some point"),
        Dateless(_V, "in the near? past|future", "in the future"),
        Dateless(_V, "back in the day", "back in the day"),
        Dateless(_V, "in recent|coming UNITS", "in recent weeks"),
        Dateless(_V, "on? one|a|some WEEKDAY PART?", "on a Tuesday"),
        Dateless(
            _O, f"earlier|later|on|in|by|since|until? that same? {_NAME} PART?", "that Friday"
        ),
        Dateless(
            _O, f"on|in? the following|same|preceding|previous N? {_NAME}|UNITS", "the same week"
        ),
        Dateless(_O, "on? the next|last day|PART|WEEKDAY", "the next morning"),
        Dateless(_O, f"on|in|during? the {_EARLY} day|PART|weekend|week", "on the first evening"),
        Dateless(_O, "on? the WEEKDAY", "on the Wednesday"),
        Dateless(_O, f"on? the? {_EARLY} WEEKDAY", "on the first Sunday"),
        Dateless(_O, f"on|in? the {_NAME} before|after|prior", "the day before"),
        Dateless(
            _O,
            "in? this|last|next? fiscal|financial|school|academic|tax year|quarter YEAR?",
            "last fiscal year",
        ),
        Dateless(_O, "on? WEEKDAY week|fortnight", "Friday week"),
        Dateless(_O, "back|since|until|by then", "back then"),
        Dateless(_O, "at the|that time", "at the time"),
        Dateless(_N, "right|by|until? now", "right now"),
        Dateless(_N, "as of right? now", "as of now"),
        Dateless(_N, "currently|nowadays|presently|atm", "currently"),
        Dateless(_N, "for now", "for now"),
        Dateless(_N, "for the time being", "for the time being"),
        Dateless(_N, "at the moment|minute", "at the moment"),
        Dateless(_N, "at present", "at present"),
        Dateless(_N, "these days", "these days"),
        Dateless(_N, "from now on", "from now on"),
    ]
)
