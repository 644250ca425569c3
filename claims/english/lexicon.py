"""Open word lists: what kinds of verb, person, condition and tool there are."""

from claims.english.word_classes import words

# Verbs
REPORTING = words(
    """say tell mention report confirm announce hear learn realise realize notice find discover
    remember admit explain know forget write note show reveal"""
)
SUPPOSING = words(
    """think guess believe suppose hope wish bet wonder imagine doubt assume suspect reckon expect
    dream pretend feel seem claim figure fear worry"""
)
WISHING = words("wish hope wonder imagine bet")
INTENDING = words("plan intend aim expect schedule due set about suppose")
# A time after these verbs' "to …" is when the thing is to be done.
ARRANGING = words(
    """decide plan agree promise ask want hope offer need tell intend expect invite choose arrange
    schedule suppose mean refuse vote aim advise remind book commit pledge resolve apply sign
    register request instruct prepare forget threaten propose configure"""
)
# After these and an occasion, a date is as likely the occasion's as the verb's.
BOOKING = words(
    """book cancel schedule reschedule postpone reserve plan confirm arrange invite rsvp rsvped
    prepare request decline apply enrol enroll announce propose suggest"""
)
PLANNING = words("book schedule reserve plan arrange set slate pencil confirm")
RESCHEDULING = words(
    "move reschedule postpone push shift bring delay bump slip rebook defer change"
)
ENQUIRING = words("ask enquire inquire search look research discuss talk query check request")
COVERING = words(
    """cover include contain show list span summarise summarize describe compare count analyse
    analyze examine review export query audit chart plot display aggregate reflect detail
    document record track store hold retain return filter fetch download pull calculate compute
    delete archive backfill import want need request measure log keep capture total"""
)
# A person too can do these for years: "has tracked her spending since 2020".
KEEPING = words("track record keep log store hold document review measure want need audit cover")
STATIVE = words(
    """be live work stay own have know love like prefer use teach study rent belong manage lead
    run drive play smoke suffer feel need want wear attend serve host reside take hold keep depend
    support volunteer chair coach head mentor date remain maintain last employ practise practice
    train follow avoid speak subscribe"""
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
# With no subject and no object, these are still something that the writer did: "Paired with Anil".
INTRANSITIVE = words(
    """work talk pair walk play chat listen move look meet go come sleep wake stay arrive return
    run swim cycle drive fly travel hang speak learn read start continue finish think experiment
    struggle focus catch sit stop check call apply reply respond ask pay sign agree decide switch
    upgrade migrate study practise practice train hike jog dance help participate present write
    comment contribute vote shop search wait cook eat get try"""
)
# "I washed and dried the car" is one fact, because these need the object that follows.
TRANSITIVE = words(
    "wash sand clean paint write design build test review cut fix buy print sign read edit pack"
)
PAST_STATES = words("be live stay own reside")
MENTAL = words(
    """think know believe guess mean agree see understand appreciate remember suppose realise
    realize admire doubt promise swear hear get find say tell thank reckon value cherish recall"""
)
PERSONAL = words(
    """live work teach study own drive use manage lead run rent attend play prefer take pay report
    stay like love hate speak smoke volunteer coach maintain depend require support"""
)
TRAVELLING = words("go fly travel leave head come drive move visit return arrive")
APPOINTED = TRAVELLING | words(
    "see meet start host get perform give present join open launch ship release have put throw"
)
LASTING = words(
    """live learn study train take rent date use save raise teach volunteer build run manage lead
    pay see renovate grow mentor coach"""
)
MOMENTARY = words(
    "eat wait sit head try look hope feel watch listen walk drink cook go get do have think send"
)
# With no subject, a note means these in the passive: "Diagnosed with asthma".
DONE_TO_ONE = words(
    """diagnosed admitted discharged prescribed born promoted hired fired referred vaccinated
    hospitalised hospitalized laid invited accepted treated elected appointed"""
)
# …and with a thing for a subject and no object, these: "Boiler serviced".
DONE_TO_THINGS = words(
    """service fix repair install deliver replace remove sign submit pay book cancel approve merge
    deploy send renew clean paint postpone reschedule discontinue increase reduce confirm accept"""
)

# People
KIN = words(
    """sister brother mother father mum mom dad son daughter aunt uncle cousin niece nephew grandma
    grandpa grandmother grandfather grandson granddaughter wife husband parent child twin"""
)
PEOPLE = KIN | words(
    """friend partner boyfriend girlfriend colleague coworker neighbour neighbor manager boss
    roommate flatmate landlord doctor dentist therapist teacher mentor buddy fiancé fiancée kid
    family user owner patient teammate gp dog cat puppy supervisor"""
)
WOMEN = words("sister mother mum mom daughter aunt niece grandma grandmother wife girlfriend")
MEN = words("brother father dad son uncle nephew grandpa grandfather husband boyfriend")
MANAGERS = words("manager boss supervisor")
ROLES = words(
    """engineer developer dev programmer designer manager lead director analyst scientist teacher
    nurse doctor lawyer accountant consultant architect researcher professor lecturer editor chef
    officer assistant technician administrator intern cto ceo cfo vp head pharmacist paramedic
    electrician plumber librarian journalist therapist banker barista mechanic midwife sre pm
    surgeon dentist recruiter carpenter driver pilot translator counselor counsellor principal"""
)

# Conditions
# Any of these is over when someone has simply recovered.
BUGS = words("flu cold fever covid cough bronchitis pneumonia tonsillitis sinusitis norovirus")
ILLNESSES = BUGS | words(
    """sick ill unwell headache migraine infection virus strep uti sciatica vertigo swollen
    sprain sprained sore pain ache rash injured injury nausea nauseous toothache backache
    shingles concussion antibiotic antibiotics crutch cast dizzy hurt broken cracked leak"""
)
LASTING_QUALITIES = words(
    """allergic vegetarian vegan married single engaged divorced pregnant retired diabetic asthmatic
    intolerant unemployed employed self-employed fluent left-handed responsible sober deaf blind
    based interested keen passionate remote freelance coeliac celiac enrolled deprecated"""
)
STATUSES = words(
    """down up red green failing passing broken blocked flaky offline online ready open closed busy
    away off out late stuck pending frozen slow unavailable"""
)
REACTIONS = words(
    """great awesome amazing cool nice good glad happy sorry proud sweet wonderful fantastic lovely
    beautiful true right sure fine fun stunning gorgeous incredible excited exciting inspiring
    important thankful grateful welcome perfect interesting wrong weird odd lucky special worth
    thing lot way stuff idea news time thanks luck while one kind bit super much job"""
)
GLAD = words(
    """glad happy pleased excited thrilled proud relieved sad sorry gutted stoked grateful thankful
    lucky"""
)
GREETINGS = words("congrats congratulations kudos welcome thanks shoutout props meet introducing")
FOR_NOW = ("for now", "at the moment", "for the time being", "temporarily", "for the moment")
NOWADAYS = words("now currently still nowadays lately")

# Places and things
DWELLINGS = words(
    "flat apartment house home place cottage condo studio bungalow suburb countryside village town"
)
LODGINGS = words("hotel hostel airbnb motel inn guesthouse b&b lodge resort cabin campsite")
TRIPS = words("trip holiday vacation conference visit business")
WORKPLACES = words(
    "company firm startup bank agency hospital school university clinic lab employer library"
)
GROUPS = words(
    """club gym choir band group team class course program programme society league party church
    committee board meeting call channel union project squad"""
)
# Things that one does or goes to, which a journal jots down with no verb: "Lunch with Sam".
ACTIVITIES = words(
    """dinner lunch breakfast brunch coffee drinks call meeting interview appointment surgery
    checkup check-up session lesson chat walk run swim picnic party exam scan operation haircut
    mri x-ray ultrasound physio follow-up standup stand-up retro demo review workshop gym yoga
    workout ride hike jog climbing swimming running cycling practice rehearsal class lecture
    seminar sync 1:1 1-1 catch-up catchup visit trip flight drive dentist doctor therapy nap
    shopping groceries laundry cleaning gardening cinema concert gig pub drink tea supper bbq
    barbecue wedding funeral conference meetup presentation discussion pairing debugging planning
    training tennis football pilates meditation errand church kickoff hackathon mtg wfh
    check-in kick-off refactoring admin chore"""
)
# Things that have a date of their own.
OCCASIONS = ACTIVITIES | words(
    """train holiday vacation deadline launch release talk race marathon half-marathon triathlon
    course festival show match game tournament hearing trial test ceremony graduation reunion
    retreat offsite event move departure arrival start renewal expiry expiration date day
    shift reservation booking table room hotel ticket cruise tour webinar recital defence
    defense viva audit inspection migration cutover freeze go-live payment delivery
    consultation procedure summit election vote shower leave opening closing performance
    audition ferry stay sale service window sprint deployment rollout due target goal
    milestone"""
)
HAPPENINGS = words(
    """outage incident crash war battle election earthquake flood fire storm crisis revolution
    landing collapse attack accident failure breach strike riot pandemic recession history life
    event eruption sinking fall death birth invasion siege change price weather condition"""
)
DOCUMENTS = words(
    """report dashboard dataset database archive log chart graph table spreadsheet export survey
    study analysis audit statement summary book memoir article paper thesis essay documentary film
    movie novel podcast file query backup index changelog invoice review digest newsletter ledger
    timeline history feed view page script series exhibition biography lecture chapter list
    dissertation"""
)
RECORDS = words(
    """data sale figure record log transaction commit incident ticket email message result
    statistic stat metric number revenue expense receipt invoice order entry change history trend
    photo statement return price activity usage traffic spending everything anything earning"""
)
ANNIVERSARIES = words("birthday anniversary birthdate birth dob")
SUPERLATIVES = words("first last only best worst most least")
HOSTS = words(
    """aws gcp azure heroku fly.io fly render vercel netlify hetzner digitalocean linode cloudflare
    railway ec2 ecs lambda ovh firebase scaleway"""
)
_TOOLS = {
    "database": "postgres postgresql mysql mariadb sqlite mongodb mongo dynamodb cockroachdb",
    "package manager": "npm pnpm yarn",
    "python package manager": "pip poetry uv pipenv conda",
    "test runner": "pytest unittest jest vitest mocha",
    "ci": "jenkins circleci travis buildkite",
    "editor": "vim neovim emacs vscode zed helix pycharm intellij",
    "web framework": "django flask fastapi rails laravel",
    "ui framework": "react vue svelte angular",
    "bundler": "webpack vite esbuild rollup",
    "issue tracker": "jira linear trello asana",
    "message broker": "kafka rabbitmq sqs nats",
    "code host": "github gitlab bitbucket",
    "shell": "bash zsh",
    "cache": "memcached",
    "notes": "notion obsidian evernote logseq onenote roam",
    "email": "gmail fastmail outlook protonmail",
    "browser": "firefox chrome safari",
    "payments": "stripe paddle braintree adyen",
    "monitoring": "datadog grafana prometheus honeycomb",
    "team chat": "slack zulip discord mattermost teams",
}
PURPOSES = {tool: purpose for purpose, tools in _TOOLS.items() for tool in tools.split()}
# The words by which people name what a tool is for.
_USES = {
    "cache": "cache caching",
    "database": "database db",
    "ci": "ci pipeline",
    "test runner": "test testing",
    "issue tracker": "issue ticket tracker",
    "message broker": "queue queueing broker",
    "notes": "note note-taking",
    "email": "email mail",
    "editor": "editor ide",
    "payments": "payment billing",
    "monitoring": "monitoring metric observability",
    "auth": "auth authentication login sso",
    "linter": "lint linting linter",
    "logging": "log logging",
    "team chat": "chat messaging",
    "search": "search",
    "analytics": "analytics analytic",
    "backups": "backup",
    "docs": "doc docs documentation wiki",
    "passwords": "password",
    "browser": "browser",
    "bundler": "bundler bundling",
}
USES = {word: purpose for purpose, said in _USES.items() for word in said.split()}
TECHNOLOGY = (
    HOSTS
    | frozenset(PURPOSES)
    | words(
        """python rust go typescript javascript java kotlin swift ruby linux windows mac macos
        ubuntu debian android ios iphone docker kubernetes redis memcached graphql rest grpc notion
        obsidian terraform nginx celery ruff git main master production prod staging done firefox
        chrome tailwind duckdb clickhouse snowflake datadog grafana sentry stripe figma
        valkey elasticsearch
        opensearch whatsapp telegram substack wordpress mastodon bluesky twitter spotify dropbox
        todoist bitwarden okta zoom xero quickbooks shopify squarespace bun deno nixos
        fedora bazel buck gradle maven cmake meson ninja nix guix cargo pulumi ansible puppet helm
        podman nomad consul vault caddy traefik apache envoy istio zig elixir erlang haskell ocaml
        scala clojure julia lua perl php dart flutter electron tauri astro hugo jekyll gatsby remix
        nuxt solid preact htmx ember sass biome eslint prettier babel parcel turborepo nx lerna
        playwright cypress selenium prisma drizzle supabase cassandra neo4j influxdb airflow dagster
        prefect dbt spark databricks pandas polars pytorch tensorflow jax jupyter mypy pyright hatch
        pdm tmux fish nushell wezterm alacritty kitty ghostty sublime cursor copilot claude codex
        arch gentoo alpine wayland gnome kde sway hyprland freebsd mercurial jujutsu codeberg gitea
        forgejo sourcehut signal threads ghost medium kagi brave vivaldi thunderbird anki joplin
        zotero airtable basecamp clickup confluence unity godot unreal blender"""
    )
)
PROJECTS = words(
    "project repo repository app service site backend frontend codebase team api server production"
)
