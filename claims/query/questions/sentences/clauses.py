"""A sentence as clauses: each verb with its subject and the words that it governs.

"Tom rang, and I went out to buy milk" has three. The last has no subject of its own: it hangs from
"went" by "to", and shares its "I".
"""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

from claims.dating.lexicon import MONTHS, word_set
from claims.english import word_classes as g
from claims.query.questions.vocabulary import TIMES, is_past_form

_BEFORE_A_MODIFIER = word_set("AT0 DPS POS AJ0 ORD")
_OPENS_A_CLAUSE = word_set("CJC CJS CJT PUN PNQ DTQ AVQ")
_RELATIVES = word_set("who whom which that whose")
_LINKS = g.COORDINATORS | g.TIME_CONJUNCTIONS | {"or"}
_PATHS = word_set("along around round across")  # which the tagger takes for particles
_OBJECTS = word_set("me us him her them")
_WILL = word_set("will 'll wo shall")


@dataclass(eq=False)
class Clause:
    """Its numbers are places among the sentence's tokens."""

    verb: int | None = None  # a fragment has none
    group: list[int] = field(default_factory=list)  # the auxiliaries and adverbs before the verb
    subject: list[int] = field(default_factory=list)
    tokens: list[int] = field(default_factory=list)  # all that stand in it
    link: str = ""  # the word that opens it: "and", "if", "which", "to", "without"
    before: "Clause | None" = None
    parent: "Clause | None" = None  # that an infinitive or a participle hangs from
    partner: "Clause | None" = None  # whose subject it shares: "I came and saw"
    antecedent: list[int] = field(default_factory=list)  # "the shoes", of "the shoes I bought"
    is_aside: bool = False  # it is in brackets

    @property
    def rest(self) -> list[int]:
        return [at for at in self.tokens if self.verb is None or at > self.verb]

    @property
    def around(self) -> list[int]:
        """Its tokens, after those of the clauses that it hangs from."""
        return [*(self.parent.around if self.parent else ()), *self.tokens]


@dataclass(eq=False)
class Parsed:
    words: list[str]
    tags: list[str]  # `claims.english.word_classes` has the key

    @cached_property
    def clauses(self) -> list[Clause]:
        """What stands in brackets is parsed apart."""
        runs: list[list[int]] = [[]]
        opened = [runs[0]]
        for at, word in enumerate(self.words):
            if word == "(":
                runs.append([])
                opened.append(runs[-1])
            opened[-1].append(at)
            if word == ")" and opened[1:]:
                opened.pop()
        main, *asides = map(self._clauses_of, runs)
        for clause in chain(*asides):
            clause.is_aside = True
        return [*main, *chain(*asides)]

    def clause_at(self, at: int) -> Clause:
        return next((one for one in self.clauses if at in one.tokens), Clause())

    def spell(self, places: list[int]) -> list[str]:
        return [self.words[at] for at in places]

    def tag(self, at: int | None) -> str:
        return self.tags[at] if at is not None and 0 <= at < len(self.tags) else ""

    def is_time(self, at: int) -> bool:
        word = self.words[at]
        is_month = word in MONTHS and (
            "CRD" in (self.tag(at - 1), self.tag(at + 1)) or self.tag(at - 1) in ("PRP", "ORD")
        )
        return is_month or word in TIMES or word.removesuffix("s") in TIMES

    def is_noun(self, at: int) -> bool:
        return self.tag(at) in g.NOUNS and not self.is_time(at)

    def phrase_start(self, at: int) -> int:
        """Where the phrase of this noun opens: at "my", in "with my sister's old bike"."""
        while at and self.tags[at] not in ("AT0", "DPS") and self._modifies(at - 1):
            at -= 1
        return at

    def preposition(self, at: int) -> str:
        """The one that governs this noun, or the list that it is in. "Of" is looked through."""
        while (at := self.phrase_start(at) - 1) >= 0:
            goes_on = self.words[at] in ("of", "and", "or") and self.tag(at - 1) in g.NOUN_PHRASE
            if not goes_on:
                is_one = self.tags[at] in ("PRP", "PRF", "TO0") or self.words[at] in _PATHS
                return self.words[at] if is_one else ""
            at -= 1
        return ""

    def object_of(self, clause: Clause) -> int | None:
        """The last noun of the phrase that follows the verb, or the pronoun there."""
        found = None
        for at in clause.rest if clause.verb is not None else ():
            if self.tags[at] in ("PNP", "PNI") and found is None:
                return at
            if self.is_noun(at):
                found = at
            elif not (self._modifies(at) or (found is None and self.tags[at] in ("AVP", "AV0"))):
                break
        return found

    def reach(self, clause: Clause) -> set[int]:
        """The tokens that its verb bears on. "Finished" has "Emma" in "finished reading Emma"."""
        reach, own = {*clause.tokens, *clause.subject, *clause.antecedent}, self.object_of(clause)
        is_open = own is None or not self.is_noun(own)
        for other in self.clauses:
            follows = other.parent is clause and (is_open or other.antecedent)
            if follows or (other.partner is clause and not clause.rest):  # "washed and dried it"
                reach.update(other.tokens)
        return reach

    def is_passive(self, clause: Clause) -> bool:
        if self.tag(clause.verb) not in ("VVN", "VVD"):
            return False
        helping = [at for at in clause.group if self.tags[at] in g.VERBS]
        if not helping and clause.partner and self.tag(clause.verb) == "VVN":
            return self.is_passive(clause.partner) and self.object_of(clause) is None
        return any(self.tags[at][:2] in ("VB", "VV") for at in helping)

    def is_past(self, clause: Clause) -> bool:
        """The perfect counts, and so does a log's bare participle: "Cooked dinner"."""
        leans = self.tag(clause.verb) in g.GERUNDS and not clause.group  # "We walked, talking"
        if above := clause.parent or (clause.partner if leans else None):
            return self.is_past(above)
        if clause.verb is None:
            return False
        forms = {self.tags[at] for at in (*clause.group, clause.verb)}
        return bool(forms & (g.PAST | g.PARTICIPLES)) or is_past_form(self.words[clause.verb])

    def is_background(self, clause: Clause) -> bool:
        """Whether its time is not the sentence's: "the hotel that I booked", "since he died"."""
        had = any(self.words[at] in ("had", "'d") for at in clause.group)
        if had or clause.antecedent or clause.link in ("since", "because", "although", "though"):
            return True
        above = clause.parent or clause.partner
        return above is not None and self.is_background(above)

    def timed_with(self, clause: Clause) -> set[int]:
        """The tokens among which a time phrase dates the clause.

        In "I met Sam, who moved on Sunday" and "I met Sam (as I said today)", neither day does.
        """
        if self.is_background(clause):
            return {*clause.around}
        within = {*clause.around, *self.reach(clause), *self.beside(clause)}
        for one in self.clauses:
            is_earlier = one.tokens[0] < clause.tokens[0] and not one.is_aside
            leads_up = is_earlier and (self.is_main(one) or clause.link == "that")
            are_past = self.is_past(one) and self.is_past(clause)
            is_ahead = not _WILL.isdisjoint(self.spell(one.group))
            is_timeless = one.before is clause and one.antecedent and not (are_past or is_ahead)
            goes_on = clause.verb is None and not one.is_aside  # a fragment has no time of its own
            if leads_up or is_timeless or goes_on or clause in (one.parent, one.partner):
                within.update(one.tokens)
        return within

    def telling_of(self, at: int) -> Clause:
        """Its clause, or for a subject that a relative clause parts from its verb, that verb's."""
        own = self.clause_at(at)
        later = (one for one in self.clauses if at in one.subject and not one.antecedent)
        return next(later, own) if own.verb is None else own

    def beside(self, clause: Clause) -> list[int]:
        """The tokens of the verbless brackets in it or just after it: "a dog (Otto)"."""
        asides = (one for one in self.clauses if one.is_aside and one.verb is None)
        return [at for one in asides if one.tokens[0] - 1 in clause.tokens for at in one.tokens]

    def is_main(self, clause: Clause) -> bool:
        is_inner = clause.link in g.RELATIVES - {"where"} or self.is_background(clause)
        return not (is_inner or (clause.is_aside and clause.verb is not None))

    def _modifies(self, at: int) -> bool:
        is_participle = self.tags[at] in ("VVG", "VVN", "VVD")
        if is_participle:
            return self.tag(at - 1) in _BEFORE_A_MODIFIER
        return self.tags[at] in g.NOUN_PHRASE

    def _is_main_verb(self, run: list[int], place: int) -> bool:
        at, name = run[place], self.tags[run[place]]
        if name not in g.VERBS or (self._modifies(at) and self.words[at - 1] != "her"):
            return False
        ahead = next((n for n in run[place + 1 :] if self.tags[n] not in g.ADVERBS), None)
        if self.words[at] in ("get", "got", "getting", "gets"):  # "got married"
            return not (self.tag(ahead) in ("VVN", "VVD") and ahead == at + 1)
        return name[:2] == "VV" or self.tag(ahead) not in g.VERBS

    def _clauses_of(self, run: list[int]) -> list[Clause]:
        clauses: list[Clause] = []
        done = 0
        for place in (n for n in range(len(run)) if self._is_main_verb(run, n)):
            first = place
            while first > done and self.tags[run[first - 1]] in g.VERBS | g.ADVERBS:
                first -= 1
            while first < place and first == done > 0 and self.is_time(run[first]):
                clauses[-1].tokens.append(run[first])  # "the shoes I bought today fit"
                first = done = first + 1
            lead, before = run[done:first], clauses[-1] if clauses else None
            clause = Clause(run[place], run[first:place], before=before)
            opening = self._attach(clause, lead, clauses)
            if before:
                before.tokens += lead[:opening]
            elif opening:
                clauses.append(Clause(tokens=lead[:opening]))
            clause.tokens = [*lead[opening:], *run[first : place + 1]]
            clauses.append(clause)
            done = place + 1
        if not clauses:
            return [Clause(tokens=run)] if run else []
        clauses[-1].tokens += run[done:]
        return clauses

    def _attach(self, clause: Clause, lead: list[int], earlier: list[Clause]) -> int:
        """Finds its subject or what it hangs from. Returns where in `lead` it opens.

        `lead` is what stands between the verb before and this one's auxiliaries.
        """
        before, last = clause.before, lead[-1] if lead else None
        forms = [self.tags[at] for at in (*clause.group, clause.verb or 0)]
        form = next(name for name in forms if name in g.VERBS)
        word = self.words[last] if last is not None else ""
        is_joined = self.tag(last) in ("CJC", "PUN") or word in ("so", "then")
        is_bare = form in g.GERUNDS | g.INFINITIVES or (form == "VVN" and before is not None)
        if word == "to" or (is_bare and not is_joined and word not in g.SUBJECT_PRONOUNS):
            linked = self.tag(last) in ("TO0", "PRP", "PRF", "CJS", "AVQ")
            clause.link, clause.parent = word if linked else "", before
            if form == "VVN" and self.tag(last) in g.NOUNS:  # "a man called Marty"
                clause.subject = clause.antecedent = self._subject(lead, opens=False)
            elif form in g.GERUNDS and self.tag(last) == "NP0" and not self.is_time(lead[-1]):
                is_with = self.preposition(lead[-1]) in ("with", "")  # "with Jo cooking"
                clause.subject = lead[-1:] if is_with or not before else before.subject
            elif before:
                is_told_to = word == "to" and self.words[lead[0]] in _OBJECTS - {"it"}
                clause.subject = lead[:1] if is_told_to and len(lead) == 2 else before.subject
            return len(lead) - linked
        subject = [] if is_joined else self._subject(lead, opens=before is None)
        if is_joined and before is None and self.spell(lead).count(",") == 2 and word == ",":
            subject = lead if self.tag(lead[-2]) == "NP0" else []  # "My sister, Ines, rang"
        start = lead.index(subject[0]) if subject else len(lead)
        opening = self._opening(lead[:start], is_first=before is None)
        links = [at for at in lead[opening:start] if self._is_link(at)]
        clause.link = next((w for w in self.spell(links)[::-1] if w.isalpha()), "")
        is_contact = (
            bool(subject) and not links and self.is_noun(subject[0] - 1) and not (opening < start)
        )
        if (clause.link in _RELATIVES and self.tag(links[0] - 1) not in g.VERBS) or is_contact:
            clause.antecedent = self._antecedent(lead[:opening])
        clause.subject = subject or clause.antecedent
        if not clause.subject and before:
            # "The shoes that I bought fit", "Jo, whom I met in May, rang"
            is_first_told = all(one.verb is None or one.antecedent for one in earlier)
            if before.antecedent and (not links or (is_first_told and not clause.link)):
                clause.subject = before.antecedent
            else:
                alike = (one for one in earlier[::-1] if self._is_like(one, form))
                clause.partner = next(alike, before)
                clause.subject, clause.parent = clause.partner.subject, clause.partner.parent
                clause.parent = clause.parent if is_bare or form == "VVB" else None
        return opening

    def _antecedent(self, lead: list[int]) -> list[int]:
        """With the name that it stands beside: "Ines, a friend", before "whom I met"."""
        found = self._subject(lead, opens=False)
        is_beside = bool(found) and self.words[found[0] - 1] == "," and found[0] - 2 in lead
        return [found[0] - 2, *found] if is_beside and self.is_noun(found[0] - 2) else found

    def _is_like(self, other: Clause, form: str) -> bool:
        """In "I went to buy milk and got lost", "got" goes with "went"."""
        if form in g.PAST | {"VVN", "VVZ"}:
            is_inner = other.parent or other.antecedent or other.link in g.RELATIVES
            return other.verb is not None and not is_inner
        return other.verb is not None

    def _is_link(self, at: int) -> bool:
        return self.tags[at] in _OPENS_A_CLAUSE or self.words[at] in _LINKS | _RELATIVES

    def _opening(self, lead: list[int], *, is_first: bool) -> int:
        """Where the words before a subject cease to belong to the clause before."""
        fronted = ("PRP", "AV0", "ITJ", "CJC", "CJS", "PUL", "AVQ")
        if is_first and lead and self.tags[lead[0]] in fronted:
            return 0
        opening = len(lead)
        for place in range(len(lead) - 1, -1, -1):
            at = lead[place]
            if self._is_link(at) or self.words[at] == "(":
                following = lead[place + 1 : opening]
                is_timed = any(map(self.is_time, following[:2]))
                if following and not (is_timed or self.tags[following[0]] in fronted):
                    break
                opening = place
        is_time = is_first and all(self.is_time(at) for at in lead if self.tags[at] in g.NOUNS)
        return 0 if is_time else opening

    def _subject(self, lead: list[int], *, opens: bool) -> list[int]:
        """The phrase that ends `lead`, with any partner or "of". `opens`: no verb came before."""
        lead = lead[:-1] if lead and self.words[lead[-1]] == "," else lead
        if not lead or self.words[lead[-1]] in _RELATIVES or self.is_time(lead[-1]):
            return []
        if self.tags[lead[-1]] not in g.NOUN_PHRASE | {"PNP", "EX0"}:
            return []
        is_pronoun = self.tags[lead[-1]] in ("PNP", "EX0")
        start = lead[-1] if is_pronoun else max(lead[0], self.phrase_start(lead[-1]))
        is_second = self.spell(lead[-2:]) in (["and", "i"], ["of", "mine"])
        if (
            opens
            and is_second
            and self.tags[lead[0]] in g.DETERMINERS
            and "," not in self.spell(lead)
        ):
            return lead  # "Some friends from church and I"
        while start < lead[-1] and self.is_time(start) and self.tag(start + 1) != "POS":
            start += 1
        while start - 2 >= lead[0] and self.is_noun(start - 2):
            wider = max(lead[0], self.phrase_start(start - 2))
            stands_free = self._is_link(wider - 1) if wider > lead[0] else opens
            joins = self.words[start - 1] == "and" or (
                self.tags[start - 1] in g.PREPOSITIONS and not is_pronoun
            )
            if not (joins and (stands_free or self.words[start - 1] == "of")):
                break
            start = wider
        return [at for at in lead if at >= start]
