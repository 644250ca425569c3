"""Verbs that tell of the same act: who "handed in" a thesis submitted it."""

import re
from collections.abc import Sequence
from functools import cache

from claims.dating.lexicon import word_set
from claims.english.stems import stem
from claims.query.questions.vocabulary import PLAIN_FORM

# In a plain row, each verb stands for every other. In a row with a colon, the general verb and each
# particular one stand for one another, but to bake a cake is not to draw it.
_ROWS = """
    accept, agree, approve, say yes
    admit, accept, get in, get into
    announce, reveal, unveil
    answer, reply, respond
    argue, quarrel, fight, fall out
    arrive, come, turn up, show up, land
    arrive, reach, get to, make to
    ask, request
    attend, take part, participate, compete, go
    beat, defeat
    begin, start, take up, get into, kick off, embark
    book, reserve
    borrow, take out
    break, crack, smash, fracture
    break up, split, split up, separate
    build, construct, assemble, put together, put up
    buy, purchase, pick up, order
    call, ring, phone
    cycle, bike, ride
    cancel, call off, scrap
    change, replace, swap, switch
    check, inspect, test
    choose, pick, select, opt, settle
    clean, wash, tidy, clear, scrub
    close, shut, shut down, close down
    collect, pick up, fetch
    contact, reach out, get in touch
    create, design, develop, build, produce, come up
    deliver, drop off, bring
    die, pass away, put down
    discard, throw away, throw out, get rid, bin
    discover, find, come across, stumble
    donate, give, give away
    earn, win, receive, land, secure
    edit, revise, rework, rewrite
    enrol, enroll, sign up, register, join, become member
    enter, compete, take part, participate, play, run
    fail, flunk
    finish, complete, wrap up, finalise, finalize, get done, end
    fire, sack, dismiss, lay off, let go
    fix, repair, mend, sort out, patch
    establish, set up, start, launch, open
    graduate, get degree, earn degree, finish degree, receive degree
    help, assist, help out, volunteer, lend hand
    hire, recruit, take on
    host, organise, organize, hold, throw, put on, put together, set up, arrange
    hurt, injure, sprain, twist
    install, fit, set up, put in
    learn, find out, discover, hear, realise, realize
    leave, depart, set off
    lose, misplace
    meet, run into, bump into, encounter, come across, meet up
    meet, see, meet up, catch up, hang out, get together
    notice, spot, see, come across, recognise, recognize
    photograph, capture, shoot, snap
    postpone, put off, delay, push back, reschedule
    publish, release, post, put out, launch, upload
    quit, resign, leave, give up, stop, step down
    receive, get, give me, give us, send me, send us, write me
    reject, turn down, decline, refuse
    remove, take out, delete, pull, extract
    renovate, refurbish, remodel, restore, redo, do up
    rent, lease, hire
    resume, restart, get back
    return, get back, come back, go back
    save, rescue
    send, mail, post, ship
    submit, hand in, send in, turn in, file, send
    talk, speak, chat, have conversation, have chat
    teach, instruct
    try, attempt, try out, test
    upgrade, update, improve
    visit, come over, come round, stop by, drop by, come by
    watch, see, view, binge
    win, come first, take first, place first
    work out, exercise, train
    write, compose, draft, pen
    break down: fail, die, crash, stop working
    come: visit
    contact: message, email, text, write, call, ring, phone
    do: run, perform, complete, try, practise, practice, play
    get: adopt, buy, purchase, receive, acquire, obtain, earn, win, land, pick up, collect, grab
    get: have had, 've had
    give: hand, present, gift, deliver, offer
    go: fly, drive, travel
    have: eat, drink, host, hold, undergo, suffer, receive, own, grab
    make: bake, cook, prepare, build, create, design, draw, sketch, craft, produce, develop, record
    make: knit, sew, brew, write, compose, whip up, put together, earn
    see: visit
    take: attend, sit, join, shoot, snap, capture, ride, catch, bring, grab
    travel: fly, drive, visit
"""
# Any act may tell of these: who had lunch at a café went there, and was there.
EMPTY = word_set("go have take do be attend visit happen experience participate")
# These say little, so a sentence need not have them; but another act in their place is a doubt.
GENERAL = word_set("get see make give receive put use")
GOING = word_set(
    """go come leave meet stop stay travel fly drive walk head pop reach arrive return explore tour
    join enjoy spend hit wander stroll"""
)
HAVING = word_set("have get own adopt buy rent keep")
STARTS = word_set("start begin launch open join")
ENDS = word_set("finish end complete stop quit close shut wrap")
# A thing that one of these is done to has not been had, visited or attended.
NOT_DOING = word_set(
    """
    cancel skip miss book postpone reschedule call ring phone email text message talk speak sell
    lose forget decline refuse delete remove avoid discuss mention consider recommend suggest want
    need
    """
)
_SKIPPED = word_set("a an the my his her our their it them him")
_PLAIN_VERBS = {*re.findall(r"(?:[,:] |\n +)(\w+)", _ROWS), *PLAIN_FORM.values()}


def _key(word: str) -> str:
    return stem(PLAIN_FORM.get(word, word))


@cache
def _stand_ins() -> dict[str, set[str]]:
    def keyed(phrases: str) -> set[str]:
        return {" ".join(map(_key, phrase.split())) for phrase in phrases.split(",")}

    table: dict[str, set[str]] = {}
    for row in _ROWS.strip().splitlines():
        general, _, particular = row.rpartition(":")
        for verb in keyed(particular):
            for other in keyed(general or particular):
                table.setdefault(verb, set()).add(other)
                table.setdefault(other, set()).add(verb)
    return table


def is_verb(word: str) -> bool:
    """Whether it is the plain form of a verb that is listed here, or of an irregular one."""
    return word in _PLAIN_VERBS


@cache
def _verbs() -> frozenset[str]:
    return frozenset(phrase.split()[0] for phrase in _stand_ins())


def act_at(words: Sequence[str], at: int) -> tuple[str, int]:
    """The verb that stands here with the words that belong to it, and where the last one stands.

    In "handed it in yesterday", that is "hand in", and the place of "in".
    """
    if (verb := _key(words[at])) not in _verbs():
        return verb, at
    following = [n for n in range(at + 1, min(at + 4, len(words))) if words[n] not in _SKIPPED]
    for count in (2, 1):
        phrase = " ".join(_key(words[n]) for n in (at, *following[:count]))
        if len(following) >= count and phrase in _stand_ins():
            return phrase, following[count - 1]
    return verb, at


def stand_ins(act: str) -> frozenset[str]:
    """For an act as `act_at` gives it."""
    act = act.removesuffix(" me").removesuffix(" us")  # who "gave me" a book did not get one
    return frozenset(_stand_ins().get(act, ()))
