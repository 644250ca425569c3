"""The kinds of verb and noun that decide what a date in a stored claim belongs to. Lemmas."""

from claims.english.word_classes import words

# Verbs
STATIVE = words(
    """be live work stay own have know love like prefer use teach study rent belong manage lead
    reside serve hold keep depend support suffer volunteer attend chair coach head mentor date
    remain maintain run last employ practise practice train follow avoid speak subscribe"""
)
# In the perfect these tell of something done, not of something that goes on.
ACHIEVEMENTS = words(
    """finish complete start begin stop quit move join leave buy sell lose gain win visit meet
    publish release ship launch fix add remove change improve grow increase decrease rise fall drop
    double triple halve switch migrate upgrade break become get receive reach pass fail graduate
    adopt die replace close open merge resolve achieve earn recover cancel submit hire build
    decide return arrive retire resign delete rewrite rename install sign give relocate"""
)
# In the simple present these tell of a timetable: "The lease ends on…".
TIMETABLED = words(
    """start begin end expire renew open close leave depart arrive fly land launch ship return
    graduate retire move turn mature finish resume lapse terminate meet join commence kick sail
    present speak defend sit take go come travel happen premiere marry reopen reset"""
)
# "Is reading about the war in 1812" is no arrangement, whatever follows.
PONDERING = words(
    """think consider research study read write analyse analyze review investigate look explore
    wonder debate examine compare summarise summarize audit learn watch use miss debug hope dream
    try struggle recover deal ask search seek save prepare train wait work process query"""
)
INTENDING = words("plan intend aim expect")
OBLIGED = words("have need")
ARRANGED = words("schedule plan set due expect slate book suppose require about go")
WISHING = words(
    "hope wish want dream consider think believe suspect guess imagine wonder doubt assume pretend"
)
REPORTING = words(
    "say mention report state note confirm recall remember explain share indicate reveal clarify"
)
# After these, a time that follows "to …" is when the thing is to be done.
ARRANGING = words(
    """decide plan agree promise ask want hope offer need tell intend expect invite choose arrange
    schedule suppose mean refuse vote aim advise remind book commit pledge resolve apply sign
    register request instruct set prepare forget threaten propose go configure"""
)
# After these and an occasion, a date is as likely the occasion's as the verb's.
BOOKING = words(
    """book cancel schedule reschedule postpone reserve plan confirm arrange register buy purchase
    order invite rsvp rsvped sign prepare request accept decline pay apply enrol enroll train get
    receive announce propose suggest set approve add save secure mention discuss remember recall"""
)
CALLED_OFF = words("cancel postpone reschedule move call scrap delay push book plan schedule")
ENQUIRING = words("ask enquire inquire search look research discuss talk query check request")
COVERING = words(
    """cover include contain show list span summarise summarize describe compare count analyse
    analyze examine review export query audit chart plot display aggregate reflect detail
    document record track store hold retain return filter fetch download pull calculate compute
    delete archive backfill import want need request measure log keep capture total"""
)
# A person too can do these for years: "has tracked her spending since 2020".
KEEPING = words("track record keep log store hold document review measure want need audit cover")

# Nouns
OCCASIONS = words(
    """appointment meeting flight train trip holiday vacation wedding party concert exam interview
    conference surgery operation deadline launch release demo presentation talk race marathon
    half-marathon triathlon visit review dinner lunch call session workshop class lesson course
    festival show gig match game tournament hearing trial checkup check-up scan test ceremony
    graduation reunion retreat offsite event move departure arrival start renewal expiry expiration
    date day shift reservation booking table room hotel ticket cruise tour seminar webinar recital
    defence defense viva audit inspection migration cutover freeze go-live kickoff payment delivery
    follow-up consultation procedure funeral summit hackathon meetup election vote mri shower leave
    opening closing rehearsal performance audition ferry stay sale cleaning service window sprint
    retro standup deployment rollout due target goal milestone"""
)
HAPPENINGS = words(
    """outage incident crash war battle election earthquake flood fire storm crisis revolution
    landing collapse attack accident failure breach strike riot pandemic recession history life
    event eruption sinking fall death birth invasion siege change price weather condition"""
)
DOCUMENTS = words(
    """report dashboard dataset database archive log chart graph table spreadsheet export survey
    study analysis audit statement summary book memoir article paper thesis essay documentary film
    dissertation
    movie novel podcast file query backup index changelog invoice review digest newsletter ledger
    timeline history feed view page script series exhibition biography lecture chapter list"""
)
RECORDS = words(
    """data sale figure record log transaction commit incident ticket email message result
    statistic stat metric number revenue expense receipt invoice order entry change history trend
    photo statement return price activity usage traffic spending everything anything earning"""
)
ANNIVERSARIES = words("birthday anniversary birthdate birth dob")
SUPERLATIVES = words("first last only best worst most least")
