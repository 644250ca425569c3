"""The table of recognisable secrets. Patterns are RE2, so that none takes more than linear time.

A pattern's first group that took part is the secret; without groups, the whole match is.
Examples are given in parts, so that no scanner takes this file for a leak.
"""

from collections.abc import Callable
from dataclasses import dataclass

from claims.sources import secret_values as values


@dataclass(frozen=True, slots=True)
class SecretPattern:
    name: str
    pattern: str
    example: tuple[str, str, str]  # what comes before, the secret's start, and its rest
    accepts: Callable[[bytes], bool] = bool
    # Looked for in its place in the first pass, where the pattern is slow or too common.
    trigger: str = ""


def _prefixed(
    name: str, prefix: str, start: str, least: int, body: str = r"[\w-]"
) -> SecretPattern:
    """A vendor's key: a known prefix and at least `least` more characters."""
    rest = ("A1B2C3D4" * 12)[:least]
    return SecretPattern(name, rf"{_EDGE}((?:{prefix}){body}{{{least},}})", ("use ", start, rest))


_EDGE = r"(?:\\[nrt]|%[0-9A-F]{2}|\b)"  # a word starts, also in JSON or an address
_ALNUM = "[A-Za-z0-9]"
_QUOTED = r"""\\"([^"\\\n]+)\\"|"([^"\n]+)"|'([^'\n]+)'|`([^`\s]+)`"""
_BARE = r"""([^\s"'`\\=][^\s"'`\\]*[^\s"'`\\.,;:)}\]])"""
_VALUE = rf"(?:{_QUOTED}|{_BARE})"
_CLOSE = r"""(?:\\?["']|\*\*|`)?\]?"""
_PASSWORD = r"(?:(?i:pass(?:word|wd|phrase|code))|(?i:_pwd|_pass|\bpw))"
_TOKEN = (
    r"(?i:secret|token|credentials?|_auth|secret[_-]?key[_-]?base"
    r"|(?:api|access|secret|private|account|signing|encryption|master|license|auth|app)[ _-]?key)"
)
_EITHER = rf"(?:{_PASSWORD}|{_TOKEN})"
_SECRET_NAME = rf"(?:{_EITHER}|_KEY|\bPASS)"
_TOLD = r"(?: (?:for|to|on|of|at)(?: [\w.@'-]+){1,4}?)? (?:is now|is|was|to):? +"
_LOOSELY_TOLD = r"(?: (?:for|to|on|of|at) [\w.@' -]+)? (?:is now|is|was|to):? +"
_KEY_LINE_BREAK = r"""(?:\s|\\[nr]|["',>+-]\s|["']|\d+(?:\t|→))"""
_KEY_LINE = r"(?:[A-Za-z0-9+/=-]?[A-Za-z0-9+/=]{16,}|(?:Proc-Type|DEK-Info|Version): [^\n\\]+)"
_KEY_EDGE = r"[A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----"
_KEY_END = rf"(?:{_KEY_LINE_BREAK}{{0,12}}[A-Za-z0-9+/=]{{0,15}}){{0,3}}-----END {_KEY_EDGE}"

_BY_FORM = (
    _prefixed("anthropic", "sk-ant-", "sk-ant-", 10),
    SecretPattern(
        "openai",
        rf"{_EDGE}(sk-[\w-]{{20,}})",
        ("use ", "sk-", "proj-A1b2C3d4E5f6G7h8I9j0"),
        values.is_no_word,
    ),
    _prefixed("github", "gh[pousr]_|github_pat_", "ghp_", 20, r"\w"),
    _prefixed("gitlab", "gl(?:pat|rt|dt|ptt)-", "glpat-", 20),
    _prefixed("aws", "AKIA|ASIA|ABIA|ACCA", "AKIA", 16, "[A-Z0-9]"),
    _prefixed("google", r"AIza|GOCSPX-|ya29\.", "AIza", 24),
    _prefixed("slack", "xox[abeoprs]-|xapp-", "xoxb-", 10),
    _prefixed("stripe", "[sr]k_(?:live|test)_|whsec_", "sk_live_", 16, _ALNUM),
    _prefixed("package-registry", "npm_|rubygems_|hf_", "npm_", 30, _ALNUM),
    _prefixed("pypi", "pypi-Ag|dckr_pat_", "pypi-Ag", 20),
    _prefixed("sendgrid", r"SG\.[\w-]{16,}\.", "SG." + "a1" * 11 + ".", 16),
    _prefixed("model-host", "gsk_|xai-|pplx-|r8_", "gsk_", 32, _ALNUM),
    _prefixed("web-service", "do[opr]_v1_|shp(?:at|ss|ca)_|sbp_|lin_api_|ntn_", "sbp_", 32, _ALNUM),
    _prefixed("vault", r"hv[sb]\.|AGE-SECRET-KEY-|tskey-", "hvs.", 24),
    _prefixed("telegram", r"(?:bot)?\d{8,10}:AA", "123456789:AA", 32),
    SecretPattern(
        "jwt",
        rf"{_EDGE}(eyJ[\w-]{{8,}}\.[\w-]{{8,}}\.[\w-]*)",
        ("use ", "eyJ", "hbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2lnbmF0dXJl"),
    ),
    SecretPattern(
        "private-key",
        rf"-----BEGIN {_KEY_EDGE}(?:{_KEY_END}|(?:{_KEY_LINE_BREAK}*{_KEY_LINE})+(?:{_KEY_END})?)",
        ("", "-----BEGIN RSA PRIVATE", " KEY-----\n" + "TUlJRQ12" * 8),
        trigger="PRIVATE KEY",
    ),
    SecretPattern(
        "private-key-tail",
        rf"(?:{_KEY_LINE}{_KEY_LINE_BREAK}+)+{_KEY_END}",
        ("", "TUlJRQ12" * 8 + "\nQQ==\n-----END PRIVATE", " KEY-----"),
        trigger="PRIVATE KEY",
    ),
    SecretPattern(
        "webhook",
        r"(?:hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks)/([\w/-]{20,})",
        ("https://hooks.slack.com/services/", "T0000/B0000/", "a1b2c3d4e5f6"),
    ),
    SecretPattern(
        "url-credentials",
        r"""://[^\s:/@"'\[]*:((?:\d*[^\s/"'\d][^\s/"']*|\d+)|(?:/|\d*[^\s/"'\d])[^\s"'@]*)@""",
        ("postgres://app:", "tr0ub", "@dor"),
    ),
    SecretPattern(
        "url-signature",
        r"(?i)[?&](?:key|sig|signature|x-amz-signature|code)=([\w%+/=.-]{16,})",
        ("https://example.com/a?sig=", "a1b2c3d4", "e5f6a7b8"),
        values.is_generated,
    ),
    SecretPattern(
        "authorization-header",
        rf"""(?i)authorization{_CLOSE} *[:=] *\\?["']?(?:bearer|basic|token|bot|apikey) +{_BARE}""",
        ("Authorization: Basic ", "YWxhZGRpbjpv", "cGVuc2VzYW1l"),
        values.is_no_count,
    ),
    SecretPattern(
        "bearer",
        r"(?i)\b(?:bearer|authorization:) +([\w.~+/=-]{11,}[\w=])",
        ("send Bearer ", "abc123", "def456"),
        values.is_generated,
    ),
    SecretPattern(
        "cookie-header",
        r"""(?i)\bcookie: *([\w.-]+=[^\n"']{8,})""",
        ("Cookie: ", "sessionid=", "a1b2c3d4e5"),
    ),
    SecretPattern("password-assigned", rf"{_PASSWORD}={_VALUE}", ("DB_PASSWORD=", "sword", "fish")),
    SecretPattern(
        "token-assigned",
        rf"(?:{_TOKEN}|[A-Z0-9]_KEY)={_VALUE}",
        ("API_TOKEN=", "sword", "fish"),
        values.is_no_count,
    ),
    SecretPattern(
        "quoted-password",
        rf"{_PASSWORD}{_CLOSE}[ \t]*(?::=|=>|[:=])[ \t]*(?:{_QUOTED})",
        ('{"password": "', "open ", "sesame"),
    ),
    SecretPattern(
        "quoted-token",
        rf"{_TOKEN}{_CLOSE}[ \t]*(?::=|=>|[:=])[ \t]*(?:{_QUOTED})",
        ("SECRET_KEY = '", "sword", "fish"),
        values.is_no_count,
    ),
    SecretPattern(
        "password-on-its-line",
        rf"(?m)^[ \t*-]*[\w.-]*{_PASSWORD}(?:\*\*)?[ \t]*[:=](?:\*\*)?[ \t]+{_BARE}[ \t\r]*$",
        ("  password: ", "sword", "fish"),
    ),
    SecretPattern(
        "labelled",
        rf"{_EITHER}{_CLOSE}[ \t]*[:=](?:\*\*)?[ \t]*{_BARE}",
        ("with x-api-key: ", "abc123", "def456"),
        values.is_generated,
    ),
    SecretPattern(
        "flag",
        rf"(?:^|\s)--(?:[a-z]+-)*(?:password|passphrase|pass|token|secret|api-?key) +{_VALUE}",
        ("login --password ", "sword", "fish"),
        values.is_no_prose,
    ),
    SecretPattern(
        "short-flag",
        r"(?:\b(?:mysql\w*|mariadb)\b[^\n|;&]{0,80}? -p|\bsshpass +-p *"
        rf"|\bdocker login\b[^\n|;&]{{0,80}}? -p +){_VALUE}",
        ("mysql -u root -p", "sword", "fish"),
        trigger=r"(?:mysql|mariadb|sshpass|docker login)[^\n]* -p",
    ),
    SecretPattern(
        "user-flag",
        r"""\bcurl\b[^\n|;&]{0,200}? (?:-u|--user)[ =]?["']?[\w.@-]+:([^\s"']+)""",
        ("curl -u dana:", "sword", "fish"),
        trigger=r"curl[^\n]* --?u",
    ),
    SecretPattern(
        "short-name-assigned",
        rf"(?:\bPASS|(?:;|\b)(?:Pwd|pwd)|;\s?PWD)=(?:{_QUOTED}|([^\s\"';]+))",
        ("Server=db;Pwd=", "sword", "fish"),
        values.is_no_count,
    ),
    SecretPattern(
        "dockerfile",
        rf"\b(?:ENV|setenv|set -g?x) +\w*{_SECRET_NAME} +{_VALUE}",
        ("ENV DB_PASSWORD ", "sword", "fish"),
        values.is_no_count,
    ),
    SecretPattern(
        "name-and-value",
        rf"""(?i:name|key){_CLOSE} ?[:=] ?["']?[\w.-]*{_SECRET_NAME}["']?,?(?:\s|\\n|\d+\t)+"""
        rf"""["']?(?i:value){_CLOSE} ?[:=] ?{_VALUE}""",
        ("- name: DB_PASSWORD\n  value: ", "sword", "fish"),
        values.is_no_count,
    ),
    SecretPattern(
        "name-then-argument",
        rf"""(?i:define|env\w*|get|fetch|setdefault|setProperty)\( ?["'][\w.-]*{_SECRET_NAME}["']"""
        rf", ?(?:default ?= ?)?(?:{_QUOTED})",
        ("define('DB_PASSWORD', '", "sword", "fish"),
        values.is_no_count,
    ),
    SecretPattern(
        "element",
        rf"<[\w:.-]*{_SECRET_NAME}>([^<\s][^<\n]*)</",
        ("<password>", "sword", "fish"),
    ),
    SecretPattern(
        "table-row",
        rf"\| *[\w *`.-]{{0,30}}{_SECRET_NAME}[*`]* *\| *`?([^\s|`]+)`? *\|",
        ("| Password | ", "sword", "fish9"),
        values.is_no_reference,
        trigger=rf"{_SECRET_NAME}[*`]* *\|",
    ),
    SecretPattern(
        "set-by-command",
        rf"(?:\b(?:configure|config|secrets?|env|vars?) (?:set|add|put) +[\w.:/-]*{_SECRET_NAME} +"
        r"|\bgh secret set\b[^\n|;&]{0,120}? (?:--body[ =]|-b ?)"
        r"|\bredis-cli\b[^\n|;&]{0,120}? -a +|\brequirepass +"
        rf"|\bmongo\w*\b[^\n|;&]{{0,120}}? -u \S+ -p +){_VALUE}",
        ("aws configure set aws_secret_access_key ", "sword", "fish"),
        values.is_no_prose,
        trigger=r"(?:config|configure|secrets?|env|vars?) (?:set|add|put) |redis-cli |requirepass "
        r"|mongo[^\n]* -p ",
    ),
    SecretPattern(
        "sql",
        r"(?i)\b(?:identified (?:with \w+ )?by|(?:with|login|encrypted|superuser|createdb"
        rf"|(?:user|role) \S+) password) +(?:{_QUOTED})",
        ("CREATE USER app IDENTIFIED BY '", "sword", "fish"),
    ),
    SecretPattern(
        "encoded-field",
        r"""(?:"auth\\?"|key-data|\.dockerconfigjson) ?: ?\\?"?([A-Za-z0-9+/]{12,}={0,2})""",
        ("client-key-data: ", "TUlJRQ12", "TUlJRQ12"),
        values.is_generated,
    ),
    SecretPattern(
        "url-token",
        r"https?://([\w.~%-]{16,})@",
        ("https://", "a1b2c3d4e5f6", "a7b8c9d0"),
        values.is_no_word,
    ),
    SecretPattern(
        "password-told",
        rf"(?i:\b(?:password|passphrase|passcode|pin)(?: (?:code|number))?{_TOLD}){_VALUE}",
        ("my password for the router is ", "hunter", "2"),
        values.is_no_word,
        trigger=rf"(?i:pass(?:word|phrase|code)|\bpin)(?i: code| number)?(?i:{_LOOSELY_TOLD})",
    ),
    SecretPattern(
        "password-told-in-words",
        rf"(?im:\b(?:password|passphrase|passcode){_TOLD})"
        rf"(?:{_QUOTED}|([A-Za-z][\w-]+)(?:[.,;!]|(?m:$)| and\b))",
        ("my password is ", "sword", "fish"),
        values.is_no_remark,
        trigger=rf"(?i:pass(?:word|phrase|code){_LOOSELY_TOLD})",
    ),
    SecretPattern(
        "token-told",
        rf"(?i:\b{_EITHER}(?:{_TOLD}| )){_VALUE}",
        ("the API key is ", "abc123", "def456"),
        values.is_no_reference,
        trigger=rf"""(?i:{_EITHER}(?:{_LOOSELY_TOLD}| ))"""
        r"""(?:\S*[0-9!@#$%^&*+=]|\\?["'`]\S|[a-z]+[A-Z]|\S{16})""",
    ),
)

# A key with no name and no known prefix. `is_named_as_public` has a say in it too.
RANDOM_VALUE = SecretPattern(
    "random",
    r"""(?:^|[\s=:"'`])([A-Za-z0-9][\w+/-]{31,}={0,2})(?:$|[\s"'`,;)\\]|\.(?:$|\s))""",
    ("paste ", "q7Zp3Lx9Vb2Nc8Rt", "5Yw1Km4Hd6Fs0GjA"),
    values.is_random,
    trigger=r"[0-9][A-Z]+[a-z]{1,2}[A-Z0-9]|[0-9][a-z]{1,2}[A-Z]+[a-z0-9]",
)
SECRET_PATTERNS = (*_BY_FORM, RANDOM_VALUE)
