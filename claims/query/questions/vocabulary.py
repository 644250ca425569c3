"""Words that say nothing of a question's topic, and words that stand for one another."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from claims.dating.lexicon import PARTS_OF_DAY, SEASONS, UNITS, WEEKDAYS, word_set
from claims.english.stems import stem

STOP_WORDS = word_set(
    """
    a about above across after again against ago all along also am among an and another any anybody
    anyone anything are aren around as at be because been before being between both but by can
    cannot could couldn d did didn do does doesn doing don done down during each either else ever
    every everything for from get gets getting got had hadn has hasn have haven having he her here
    hers herself him himself his how i if in into is isn it its itself just kind kinds let likely ll
    long m many may me might mine more most much must my myself near no nor not now of off on once
    only onto or other others our ours ourselves out over own please re really s same shall she
    should since so some somebody someone something sort still such t than that the their theirs
    them themselves then there these they thing things this those though through till to too type
    types under until up upon us user users ve very was wasn we were weren what whatever when where
    whether which while who whom whose why will with within without won would wouldn yet you your
    yours currently current nowadays presently already anymore exactly recently lately often
    """
)
# They carry little, so a claim need not hold them to answer.
LIGHT_WORDS = word_set(
    """
    go goes going gone went make makes making made take takes taking took taken give gives gave
    given say says said tell told mention mentions mentioned talk talked show showed shown know
    remember recall remind think happen happens happened happening describe list share shared
    like new first last next latest recent time times day date year month week name named called
    use uses used using plan plans planned planning attend attended start started
    begin began days weeks months years ago together lot lots bit
    """
)
# With nothing else in it, a question of these words asks for all that went on.
OVERVIEW_WORDS = word_set(
    """
    happen happens happened happening occur occurred go goes going went take took place work works
    worked working accomplish accomplished achieve achieved spend spent busy summarise summarize
    summary recap overview review rundown digest report update catch list show tell give remind
    describe walk write event events activity activities highlight highlights progress news new
    main major key big important notable brief short quick day days week weeks weekend month year
    time life stuff project projects change changed changes plan plans planned planning schedule
    scheduled coming upcoming due agenda calendar look like say said mention mentioned talk talked
    discuss discussed know remember agent claude standup
    """
)

REFERS_BACK = word_set("it them this that these those one her him they she he there")
OBJECT_PRONOUNS = word_set("it them her him")
TIMES = word_set("yesterday today tonight tomorrow night weekend past time am pm").union(
    UNITS, PARTS_OF_DAY, WEEKDAYS, SEASONS
)
PEOPLE = word_set(
    """
    sister brother mother father mum mom dad son daughter aunt uncle cousin niece nephew grandma
    grandpa grandmother grandfather grandson granddaughter wife husband parent child children twin
    friend partner boyfriend girlfriend colleague coworker neighbour neighbor manager boss roommate
    flatmate landlord buddy kid teammate sibling fiancé fiancée eldest youngest
    """
)

# The stemmer joins regular forms. These are the irregular ones, each after its plain form.
_IRREGULAR_VERBS = """
    become became, begin began begun, break broke broken, bring brought, build built, buy bought,
    catch caught, choose chose chosen, come came, dig dug, draw drew drawn, drink drank drunk,
    drive drove driven, eat ate eaten, fall fell fallen, feed fed, feel felt, fight fought,
    find found, fly flew flown, forget forgot forgotten, freeze froze frozen, get got gotten,
    give gave given, go went gone, grow grew grown, hang hung, have had has, hear heard,
    hide hid hidden, hold held, keep kept, know knew known, lead led, learn learnt, leave left,
    lend lent, lose lost, make made, meet met, pay paid, ride rode ridden, ring rang, run ran,
    say said, see saw seen, seek sought, sell sold, send sent, shoot shot, sing sang sung, sit sat,
    sleep slept, speak spoke spoken, spend spent, stand stood, steal stole stolen, swim swam swum,
    take took taken, teach taught, tell told, think thought, throw threw thrown, wake woke woken,
    understand understood, wear wore worn, win won, write wrote written, rebuild rebuilt,
    rewrite rewrote rewritten, do did done, be was were been, dye dyed,
    lay laid, light lit, swing swung, bite bitten, blow blew blown, shake shook shaken,
    tear tore torn, stick stuck, retake retook retaken, undergo underwent undergone
    """
_QUESTION_WORDS = word_set("what which who where when why how")
_UNCHANGING = word_set("set put cut hit quit shut hurt split read")
# Words that tell of the same act or thing.
_ALIKE = """
    begin start, buy purchase, choose choice, fly flight, leave quit resign, lose loss,
    pay payment, speak speech, die dying death, finish complete end, child children kid,
    person people, man men, woman women, foot feet, tooth teeth, mouse mice, mother mom mum,
    father dad, grandmother grandma, grandfather grandpa, flat apartment, bike bicycle,
    holiday vacation,
    film movie, photo picture pic photograph, doctor gp physician, favourite favorite fave fav,
    colour color, decide decision, allergy allergic, intern internship, marry marriage wedding,
    injure injury hurt, move relocate, fix repair mend, manager boss, deploy deployment,
    deliver delivery, arrive arrival, remove removal, birth born, postgres postgresql,
    repo repository, doc documentation, config configuration, db database, operation surgery,
    shop store, friend buddy pal, puppy pup, dog puppy, cat kitten, trip travel, talk chat,
    car vehicle, sofa couch, television tv, phone cellphone smartphone, fridge refrigerator,
    colleague coworker workmate, neighbour neighbor, neighbourhood neighborhood, centre center,
    theatre theater, programme program, competition contest, concert gig, class lesson,
    prize award, illness sickness, ill sick, big large,
    small little, script screenplay, tournament tourney, festival fest, business biz, family fam,
    university uni college, advertisement advert ad, examination exam, veterinarian vet,
    laboratory lab, temporary temp, vegetable veggie, mathematics maths math,
    second 2nd, third 3rd, fourth 4th, fifth 5th, two 2, three 3, four 4, five 5, six 6, seven 7,
    eight 8, nine 9, ten 10, twelve 12, defend defence defense, climb ascend
    """
PLAIN_FORM = {
    form: row.split()[0] for row in _IRREGULAR_VERBS.split(",") for form in row.split()[1:]
}


def _families() -> dict[str, list[str]]:
    """For each stem, the words that may stand for it."""
    forms: dict[str, list[str]] = {}
    for form, plain in PLAIN_FORM.items():
        forms.setdefault(plain, [plain]).append(form)
    families: dict[str, list[str]] = {}
    for row in (*([plain] for plain in forms), *(row.split() for row in _ALIKE.split(","))):
        family = [form for word in row for form in forms.get(word, [word])]
        for word in family:
            families.setdefault(stem(word), []).extend(family)
    return families


_FAMILIES = _families()


def forms_of(word: str) -> tuple[str, ...]:
    """The word first, and then its family."""
    return tuple(dict.fromkeys((word, *_FAMILIES.get(stem(word), ()))))


def is_among(word: str, words: frozenset[str]) -> bool:
    """Whether it is a form of one of these words: "sold" is among "sell" and "lose"."""
    return stem(PLAIN_FORM.get(word, word)) in _stems(words)


def is_content(word: str) -> bool:
    return word.isalpha() and not (word in STOP_WORDS or word in LIGHT_WORDS or word in TIMES)


def is_past_form(word: str) -> bool:
    return (word in PLAIN_FORM and word != "has") or (
        len(word) > 3 and word.endswith("ed") and word[-3] != "e"
    )


def question_word(words: Sequence[str]) -> str:
    return next((word for word in words if word in _QUESTION_WORDS), "")


def has_past(words: Sequence[str]) -> bool:
    """Whether a verb among them is in the past. "Put" and its like count first, or after "I"."""
    return any(
        (is_past_form(word) and word != "been")
        or (before in ("", "i", "we") and word in _UNCHANGING)
        for before, word in pairwise(["", *words])
    )


@cache
def _stems(words: frozenset[str]) -> frozenset[str]:
    return frozenset(map(stem, words))
