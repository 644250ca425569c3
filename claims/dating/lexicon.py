"""The English words that time phrases are made of."""

from enum import StrEnum


class Unit(StrEnum):
    MINUTE = "minute"
    HOUR = "hour"
    DAY = "day"
    WEEKEND = "weekend"
    WEEK = "week"
    FORTNIGHT = "fortnight"
    MONTH = "month"
    QUARTER = "quarter"
    YEAR = "year"
    DECADE = "decade"


CLOCK_UNITS = (Unit.MINUTE, Unit.HOUR)


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def full_year(year: int) -> int:
    """The year that two digits mean, in a sentence or a heading: 39 is 2039, and 40 is 1940."""
    return year if year > 99 else year + (2000 if year < 40 else 1900)


def _numbered(words: str, first: int, step: int = 1) -> dict[str, int]:
    """Number the words in order. A slash joins the spellings of one word."""
    return {
        spelling: first + index * step
        for index, word in enumerate(words.split())
        for spelling in word.split("/")
    }


MONTH_NAMES = (
    "january", "february", "march", "april", "may", "june", "july", "august", "september",
    "october", "november", "december",
)  # fmt: skip
WEEKDAY_NAMES = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


def _spelt(names: tuple[str, ...], first: int, **others: str) -> dict[str, int]:
    """Number the names, their first three letters, and their other spellings."""
    return {
        spelling: number
        for number, name in enumerate(names, first)
        for spelling in (name, name[:3], *others.get(name, "").split())
    }


MONTHS = _spelt(MONTH_NAMES, 1, february="febuary", september="sept")
WEEKDAYS = _spelt(WEEKDAY_NAMES, 0, tuesday="tues", wednesday="weds wensday", thursday="thur thurs")
# A full stop after one of these need not end a sentence. "May", "sat" and "sun" are whole words.
ABBREVIATIONS = frozenset(
    word
    for word in MONTHS | WEEKDAYS
    if len(word) <= 5 and word not in (*MONTH_NAMES, "sat", "sun")
)
# For regular expressions: any spelling, in lower case, and the longest first.
ANY_MONTH, ANY_WEEKDAY = (
    f"(?:{'|'.join(sorted(words, key=len, reverse=True))})" for words in (MONTHS, WEEKDAYS)
)
# Each season's first month in the north, by the meteorologists' calendar.
SEASONS = _numbered("spring/springtime summer/summertime autumn/fall winter/wintertime", 3, 3)
NUMBERS = _numbered(
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen",
    1,
) | _numbered("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10)
ORDINALS = _numbered(
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth",
    1,
) | {"thirtieth": 30}
DECADES = _numbered("fifties sixties seventies eighties nineties", 1950, 10)

UNITS = {unit.value: unit for unit in Unit} | {"night": Unit.DAY, "second": Unit.MINUTE}
PARTS_OF_DAY = word_set(
    "morning afternoon evening night noon midday midnight lunchtime dinnertime dawn dusk"
)

SPELLINGS = {
    spelling: word
    for word, spellings in {
        "today": "2day tdy",
        "tonight": "tonite 2nite",
        "tomorrow": "tmrw tmr tmw tmrow tomorow tommorow tommorrow tomoz 2moro 2morrow",
        "yesterday": "yday y'day ystrdy yesteday yesturday",
        "night": "nite",
        "morning": "morn",
        "afternoon": "arvo",
        "minute": "min",
        "minutes": "mins",
        "hour": "hr",
        "hours": "hrs",
        "week": "wk",
        "weeks": "wks",
        "weekend": "wknd wkend week-end",
        "month": "mth mo",
        "months": "mths mos",
        "quarter": "qtr",
        "year": "yr",
        "years": "yrs",
        "next": "nxt",
        "until": "till til untill",
        "through": "thru",
        "christmas": "xmas",
        "halloween": "hallowe'en",
        "diwali": "deepavali",
        "labor": "labour",
        "st": "saint",
        "about": "approx approximately roughly circa",
        "workweek": "work-week",
        "and": "&",
        "-": "– — -- .. → ->",
    }.items()
    for spelling in spellings.split()
}

# Month and weekday names that are also people or plain words: they need a sign of being a date.
PEOPLE = word_set("april may june august jan")
PLAIN_WORDS = PEOPLE | word_set("march mar dec oct sep jun sat sun wed weds mon")


DETERMINERS = word_set("the a an my our your his her their its some any each another")
# A word that cannot be the noun which a number or a name before it describes.
FUNCTION_WORDS = DETERMINERS | word_set(
    "i we you he she it they me us them this that these those there here and but or so because "
    "when while as if then though although at in on for with to from by of after before since "
    "until through during around about over into without via is was were are am be been has have "
    "had will would did do does can could should might must which who where what how too also "
    "instead again already only just now not no yet anyway last next please onwards onward i'm "
    "i've i'll i'd we're we've we'll it's he's she's they're alone up off either like lol btw"
)
PAST_FORMS = word_set(
    "went got met saw took made left ran flew drove bought sold came gave found began spent wrote"
)
# What a number that looks like a year may be counting.
_MEASURES = word_set(
    "ms px rpm mb gb kb tb hz mhz km kg ml mg usd eur gbp inr yen people feet ft sq kcal cal "
    "percent byte bit char line word row token ad"
)


def is_measure(word: str) -> bool:
    return word in _MEASURES or word.removesuffix("s") in _MEASURES


# What a number or a date after it may be naming.
LABELS = word_set(
    "version v ver release port issue pr ticket bug build line room flight page chapter route "
    "model error code id no number rfc iso pid score scored rated rating ratio step python node"
)
