"""Words that say nothing of a question's topic, and words that stand for one another."""

from claims.dating.lexicon import word_set

STOP_WORDS = word_set(
    """
    a about above across after again against ago all also am among an and another any anybody anyone
    anything are aren around as at be because been before being between both but by can cannot could
    couldn d did didn do does doesn doing don done down during each either else ever every
    everything for from get gets getting got had hadn has hasn have haven having he her here hers
    herself him himself his how i if in into is isn it its itself just kind kinds let likely ll long
    m many may me might mine more most much must my myself near no nor not now of off on once only
    onto or other others our ours ourselves out over own please re really s same shall she should
    since so some somebody someone something sort still such t than that the their theirs them
    themselves then there these they thing things this those though through till to too type types
    under until up upon us user users ve very was wasn we were weren what whatever when where
    whether which while who whom whose why will with within without won would wouldn yet you your
    yours currently current nowadays presently already anymore exactly recently lately
    """
)
# They carry little, so a claim need not hold them to answer.
LIGHT_WORDS = word_set(
    """
    go goes going gone went make makes making made take takes taking took taken give gives gave
    given say says said tell told mention mentions mentioned talk talked show showed shown know
    remember recall remind think happen happens happened happening describe list share shared
    like new first last latest recent time times day date year month week name named called
    use uses used using plan plans planned planning attend attended start started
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

# The index's stemmer joins regular forms. These are the irregular ones, and some near synonyms.
_FAMILIES = """
    become became, begin began begun start, break broke broken, bring brought, build built,
    buy bought purchase, catch caught, choose chose chosen choice, come came, dig dug,
    draw drew drawn, drink drank drunk, drive drove driven, eat ate eaten, fall fell fallen,
    feed fed, feel felt, fight fought, find found, fly flew flown flight, forget forgot forgotten,
    freeze froze frozen, give gave given, go goes went gone, grow grew grown, hang hung, hear heard,
    hide hid hidden, hold held, keep kept, know knew known, lead led, learn learnt,
    leave left quit resign, lend lent, lose lost loss, make made, meet met, pay paid payment,
    ride rode ridden, ring rang, run ran, say said, see saw seen, seek sought, sell sold, send sent,
    shoot shot, sing sang sung, sit sat, sleep slept, speak spoke spoken speech, spend spent,
    stand stood, steal stole stolen, swim swam swum, take took taken, teach taught, tell told,
    think thought, throw threw thrown, understand understood, wake woke woken, wear wore worn,
    win won, write wrote written, rewrite rewrote rewritten, rebuild rebuilt, die died dying death,
    child children kid, person people, man men, woman women, foot feet, tooth teeth, mouse mice,
    mother mom mum, father dad, grandmother grandma, grandfather grandpa, flat apartment,
    bike bicycle, holiday vacation, film movie, photo picture pic photograph, doctor gp physician,
    favourite favorite fave fav, colour color, decide decision, allergy allergic, intern internship,
    marry marriage wedding, injure injury hurt, move relocate, fix repair mend, manager boss,
    deploy deployment, deliver delivery, arrive arrival, remove removal, birth born,
    postgres postgresql, repo repository, doc documentation, config configuration, db database
    """
FAMILIES = {
    word: tuple(family.split()) for family in _FAMILIES.split(",") for word in family.split()
}

_ENDINGS = (
    *(("ies", "y"), ("ied", "y"), ("s", ""), ("es", "")),
    *(("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e")),
)


def forms_of(word: str) -> tuple[str, ...]:
    """The word first, and then its family."""
    bases = [word]
    for ending, replacement in _ENDINGS:
        if word.endswith(ending) and len(base := word.removesuffix(ending) + replacement) > 2:
            bases += [base, base[:-1]] if base[-1] == base[-2] else [base]
    family = next((FAMILIES[base] for base in bases if base in FAMILIES), ())
    plain = [word.removesuffix("ship")] if word.endswith("ship") and len(word) > 9 else []
    return tuple(dict.fromkeys((word, *family, *plain)))
