"""Closed word classes and groups of tags.

The tagger uses the C5 tags of the British National Corpus. A verb's tag has three letters: V, then
B for "be", D for "do", H for "have" or V for any other, and then its form.

    verb forms   ..B move   ..Z moves   ..D moved   ..N (has) moved   ..G moving   ..I (to) move
    VM0 will, can          TO0 to (move)           XX0 not
    NN1 bike               NN2 bikes               NN0 sheep            NP0 Delhi
    PNP she                PNI someone             PNQ who              EX0 there (is)
    AT0 the, a, no         DPS my                  DT0 this, some       DTQ which
    AJ0 old                AJC older               AJS oldest           POS 's
    AV0 often              AVP (give) up           AVQ when, how        ITJ oh
    PRP in                 PRF of                  CRD three            ORD third, last
    CJC and                CJS because             CJT that             ZZ0 a letter
    PUN . , :              PUL (                   PUR )                PUQ "
"""

from functools import cache

from claims.dating.lexicon import word_set

words = cache(word_set)

TIME = "TIME"  # the tag of a whole time phrase, joined into one token
ASIDE = "ASIDE"  # of what stands in brackets
NOTED = "NOTED"  # of the verb that a fragment lacks
FINITE = words("VVB VVD VVZ VBB VBD VBZ VHB VHD VHZ VDB VDD VDZ VM0")
PAST = words("VVD VBD VHD VDD")
THIRD_PERSON = words("VVZ VBZ VHZ VDZ")
PARTICIPLES = words("VVN VBN VHN VDN")
GERUNDS = words("VVG VBG VHG VDG")
INFINITIVES = words("VVI VBI VHI VDI")
VERBS = FINITE | PARTICIPLES | GERUNDS | INFINITIVES
NOUNS = words("NN0 NN1 NN2 NP0")
ADJECTIVES = words("AJ0 AJC AJS")
DETERMINERS = words("AT0 DPS DT0")
ADVERBS = words("AV0 XX0")
PREPOSITIONS = words("PRP PRF")
NOUNS_AND_ADJECTIVES = NOUNS | ADJECTIVES
ADVERBS_AND_TIMES = ADVERBS | {TIME}
NON_FINITE_OPENERS = PARTICIPLES | GERUNDS  # "Been sick", "Working late"
NOUN_PHRASE = NOUNS | ADJECTIVES | DETERMINERS | words("CRD ORD POS PNI ZZ0")

SUBJECT_PRONOUNS = words("i we he she they")
FIRST_PERSON = words("i we me my our us myself mine")
DASHES = words("- -- --- – — ; : ... …")
RELATIVES = words("who whom which whose where what how why whether whatever")
CONDITIONS = words("if unless suppose supposing assuming provided imagine whenever")
TIME_CONJUNCTIONS = words("when while after before since until till once as")
REASONS = words("because although though whereas whilst")
COORDINATORS = words("and but so then yet plus")
NEGATIONS = words("not never")
SAME_IN_THE_PAST = words("quit put cut hit set shut hurt split let read cost beat upset reset")

# Dropped from the edges of a clause.
FILLERS = words(
    """oh ah aw aww wow hey hi hello yeah yep yes yup nope ok okay well so anyway anyways btw fyi
    lol lmao haha hah omg ugh hmm um yay woohoo thanks honestly actually basically also and but
    plus then yet tbh imo unfortunately luckily fortunately thankfully sadly besides however
    meanwhile though definitely absolutely totally seriously oops alright ps psa fwiw"""
)
FILLER_PHRASES = tuple(
    tuple(phrase.split())
    for phrase in (
        "by the way", "guess what", "you know", "i mean", "of course", "for sure", "in fact",
        "before i forget", "to be honest", "just so you know", "for the record", "heads up",
        "since we last spoke", "since we last talked", "since we last chatted", "since we talked",
        "since we spoke", "believe it or not", "in other news", "turns out", "it turns out",
        "i forgot to mention", "forgot to mention", "i forgot to say", "forgot to say",
        "i forgot to tell you", "did i tell you", "did i mention", "have i told you",
        "remember that", "note that", "please note that",
        "please remember that", "keep in mind that", "i can not believe", "can not believe",
        "reminder that", "a reminder that", "just a reminder that", "quick reminder that",
        "just so everyone knows", "just so we are clear", "for what it is worth", "as a reminder",
        "quick update", "good news", "bad news", "big news", "fun fact", "for context",
        "then again",
    )
)  # fmt: skip
