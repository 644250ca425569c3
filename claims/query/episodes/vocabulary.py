"""The words of a question that say nothing of its topic, and those that stand for one another."""

from claims.dating.lexicon import MONTHS, WEEKDAYS, word_set
from claims.query.questions.vocabulary import STOP_WORDS

# In talk about code, these name things.
UNTELLING = STOP_WORDS - word_set("user users type types long") | word_set(
    """
    go goes going gone went make makes making made take takes taking took taken give gives gave
    given put say says said tell told talk talked mention mentioned remember recall remind know
    happen happens happened like actually exactly ago today yesterday see seen saw one ones way
    use uses used using need needs needed want wanted let lets came come end ended rid anyway
    rather instead people someone stuff properly several various multiple certain whole
    nothing nobody
    """
)
# These word the asking as often as the topic: "which session", "the session's hook".
FRAMING = word_set(
    """
    session sessions conversation conversations chat thread command commands file files times
    first latest earlier previously find show error problem issue bug hit run
    ran decide decided decision settle settled pick picked choose chose chosen agree agreed deal
    dealt work worked working touch touched discuss discussed look looked name named call called
    start started new try tried
    """
)
# The owner's gloss on a thing, which the session seldom shares: "the big, pointless rewrite".
GLOSSES = word_set(
    """
    big huge giant massive tiny little small quick simple proper good bad nice better best worse
    weird odd strange silly stupid pointless useless bogus annoying ugly messy nasty awful fancy
    old original initial main real actual usual normal basic extra specific particular wrong
    two three four five ten tens dozens hundreds thousands couple few lot lots bunch
    app application project tool feature functionality code codebase logic part bit place mess
    hole problem accident mistake hand claude
    """
)
# After the words that name a thing, these only say what sort it is: "the frost alarm branch".
CLASSES = word_set("branch function failure change commit ticket task stuff thing")
# Written with capitals or digits, but no more a name than "test" is.
ABBREVIATIONS = word_set(
    "ai api cd ci cli cpu db e2e faq gb id kb mb os pr qa ram readme sdk tui ui url ux"
)
TIMES = frozenset((*MONTHS, *WEEKDAYS, *word_set("day date time week month year last")))

# A word of a question is found as any other of its group.
_GROUPS = """
    add implement create introduce build built write wrote written support,
    remove drop delete strip eliminate rid replace ditch scrap, fix resolve solve repair,
    switch move migrate, upgrade bump update, change modify edit update,
    revert undo rollback restore, rename rebrand retitle relabel, auto automatic automatically,
    fail failure break broke broken, speed faster fast speedup, slow slowness, check verify,
    investigate debug research, merge combine consolidate unify, split extract, missing miss,
    raise increase, reduce decrease lower shrink, shorten trim condense, reword rephrase rewrite,
    reject refuse block forbid, allow permit, hang hung freeze stuck stall, crash panic,
    display show shown, print output, repeat rerun, flip invert, ship release, limit cap,
    compare comparison, analyse analyze analysis, explain explanation, lose loss lost,
    ignore gitignore, duplicate deduplicate dedupe dedup, flaky flake intermittent,
    doc docs documentation document, config configuration, repo repository, db database,
    env environment, var variable, dir directory folder, auth authentication, dep dependency,
    arg argument, param parameter, func function, spec specification, perf performance,
    postgres postgresql, js javascript, ts typescript, k8s kubernetes, mac macos, pwsh powershell,
    brew homebrew, ram memory, image picture screenshot, flag option, shortcut alias hotkey,
    picker selector dropdown, modal dialog popup, site website, tar tarball, login signin,
    i18n translation localization, a11y accessibility, vulnerability exploit, max maximum,
    min minimum
    """
_BY_WORD: dict[str, list[str]] = {}
for _group in map(str.split, _GROUPS.split(",")):
    for _word in _group:
        _BY_WORD.setdefault(_word, []).extend(_group)
ALIKE = {word: tuple(group) for word, group in _BY_WORD.items()}

# A verb with one of these is a loose way of speaking: "turn off", "slim down", "end up".
PARTICLES = word_set("up down off out over away back")

# The acts of daily life. A session that has the words "truck" and "Delhi" drove to neither.
LIVING = word_set(
    """
    go buy sell pay rent hire borrow lend donate order book drive fly ride travel visit walk hike
    climb swim cycle sail ski eat drink cook bake wash paint plant wear sleep wake marry meet attend
    celebrate graduate retire resign quit arrive sing dance phone rain snow
    """
)

# Any piece of work may be recalled with one of these.
ANY_CHANGE = word_set("build change create introduce move ship support switch")

# To have added a thing is not to have done one of these to it.
UNDOING = word_set("remove drop delete revert undo downgrade deprecate uninstall rename restore")

# One can do these in a session that changes nothing.
ENQUIRING = word_set(
    """
    ask discuss talk speak spoke say said tell told mention think thought consider plan propose
    decide choose chose pick settle agree go went look check review audit assess evaluate compare
    analyse analyze investigate research explore explain debug dig dug figure work find found
    learn see saw notice hit get got try test run ran use need want have do keep leave left
    design brainstorm cover touch report suggest comment request complain
    """
)

# A person does these. A program "gets", "starts" or "learns" instead.
MAKING = word_set("add implement create build write fix merge deploy send document review approve")
AGENTS = word_set("claude codex gemini copilot opencode aider cursor")
