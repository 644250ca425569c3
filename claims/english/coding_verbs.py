"""The verbs of programming, which a tagger trained on general English often takes for nouns."""

from claims.dating.lexicon import word_set

words = word_set

# So common in tasks and commit messages that sharing one shows nothing.
COMMON_VERBS = words(
    """add make made fix update write wrote written create use run ran get keep try go continue
    proceed open implement apply finish start put set check look see help carry save edit
    modify"""
)

WORK_VERBS = words(
    """add adjust allow analyse analyze apply archive audit automate backfill backport benchmark
    bisect block build bump bundle cache cap catch centre center change check clean clear clone
    close combine commit compare compress configure connect consolidate convert copy correct cover
    create cut debounce debug dedupe deduplicate define delete deploy deprecate describe design
    diagnose disable display dockerize document downgrade download draft draw drop edit enable
    encrypt expand explain explore export expose extend extract fetch figure fill filter find
    finish fix flag format generate group guard handle harden hide hook implement import improve
    include increase index initialise initialize inline inspect install integrate introduce
    investigate limit lint list load localise localize lock log look lower make measure memoize
    merge migrate mock modify move normalise normalize open optimise optimize package paginate
    parallelize parse patch pin plan plot polish port prepare prevent print profile proofread
    prune publish pull push put raise read rebase rebuild redesign redo reduce refactor reformat
    regenerate reimplement release remove rename render reorder reorganise reorganize repair
    replace reproduce rerun research reset resize resolve restart restore restructure restyle
    retry return revert review rework rewrite roll rotate run sanitize save scaffold scan schedule
    scrape search seed send set ship shorten show simplify skip sort speed split squash start
    store strip stub style summarise summarize support swap switch sync tag test throttle tidy
    tighten trace track translate triage trim tune turn tweak undo unify uninstall update upgrade
    upload validate verify wire wrap write"""
)

# An imperative with one of these steers the conversation, and asks for no work.
STEERING_VERBS = words(
    """be call carry continue disregard excuse feel forget go guess hang hold hope ignore imagine
    keep know leave let like love mind need note pause pretend proceed recall remember remind
    resume say see seem sound stop suppose thank think ultrathink want wait wish wonder work bear
    avoid ask assume consider agree got sorry talk discuss chat"""
)
# …except with these particles: "work on the importer".
WORKING_PHRASES = ("work on", "work out", "go through", "continue with", "think about")
# These say how a task is to be done, so they count only in a prompt that holds no other.
MANNER_VERBS = words("use ensure follow prefer stick include return tell give show report")

# For these a command that fails is a finding, not a failure.
INQUIRING_VERBS = words(
    "check debug diagnose explain figure find fix investigate look reproduce review test verify"
)

# In a report these tell of looking, thinking or giving up, not of finished work.
IDLE_VERBS = words(
    """ask assume attempt avoid base believe block check choose confirm consider decide deny
    expect explain fail find forget guess hope ignore inspect intend interrupt keep learn leave
    like look mean mention miss misread need note notice observe pause plan prefer propose read
    realise realize recommend refuse relate remember rerun run say search see seem skip spot start
    stop suggest suspect test think try understand use verify wait want wonder commit push stage
    amend launch delegate spawn dispatch finish complete pass"""
)

# Base form, past, past participle.
IRREGULAR = tuple(
    tuple(forms.split())
    for forms in (
        *("build built built", "rebuild rebuilt rebuilt", "make made made", "set set set"),
        *("write wrote written", "rewrite rewrote rewritten", "overwrite overwrote overwritten"),
        *("split split split", "put put put", "cut cut cut", "reset reset reset"),
        *("hide hid hidden", "undo undid undone", "redo redid redone", "draw drew drawn"),
        *("send sent sent", "speed sped sped", "take took taken", "give gave given"),
        *("bring brought brought", "catch caught caught", "break broke broken"),
        *("teach taught taught", "freeze froze frozen", "bind bound bound"),
    )
)
