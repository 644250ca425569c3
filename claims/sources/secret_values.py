"""Tell a secret from what only stands where one might: a placeholder, code, a word or a hash."""

import re
from itertools import pairwise

_PLACEHOLDER = re.compile(
    rb"\[redacted|\$[A-Z_][A-Z0-9_]*$|\$[a-z_]+$|%\(|%s$|%\w+%$|[*x.]+$|\xe2\x96\x88"
    rb"|(?i:true|false|null|none|nil|undefined|str|string|required|optional)$"
    rb"|(?:self|this|os|process|settings|config|args)\."
)
# Brackets that close, and have no more of a password after them: `{token}`, `getpass()`.
_CLOSED = rb"(?![\w!@#$%^&*+=])"
_EXPRESSION = re.compile(
    rb"\$?\{(?:[{\s\"'\\]|$|[A-Za-z_$%][^\n{}!@#^&*]*\}" + _CLOSED + rb"|\})|\$\{\w+[:#%}]"
    rb"|\$\((?:\s|$|[^\n]*\)|\w+ )|<(?:[A-Za-z.][\w .,:'/|()-]*>" + _CLOSED + rb"|[%?<])"
    rb"|[A-Za-z_][A-Za-z_.]*[(\[](?:[^\n]*[)\]]" + _CLOSED + rb"|(?:[^\n]*[,({])?\s*(?:\n|$))"
)
_NOT_A_WORD = re.compile(rb"[0-9!@#$%^&*+=]|^[a-z]+[A-Z][a-z]*[A-Z]{2}")
_NUMBER = re.compile(rb"[0-9.,]{1,7}$|\d{4}-\d\d-\d\d")
_REFERENCE = re.compile(
    rb"\]\(|^#\d|^v?\d+\.\d|^[A-Z]+-\d|\.[a-z]{1,4}$|^[~.]?/|^(?:OAuth|base|SHA)\d"
)
_FLAG_PROSE = re.compile(rb"-|(?:flag|option|argument|to|and|or|is|for|in|on|with|from|when)$")
_SAID_OF_A_PASSWORD = re.compile(
    rb"(?i)[a-z]+(?:ed|ing|ble|ly)|wrong|(?:in)?correct|(?:in)?valid|weak|strong|empty|blank|set"
    rb"|reset|safe|(?:in)?secure|long|short|fine|ok|okay|right|good|bad|old|new|gone|lost|stolen"
    rb"|hidden|shown|(?:un)?known|secret|private|different|there|here|it|me|you|him|her|them|us"
    rb"|too|easy|simple|sent|forgotten|broken|ready|mandatory|temporary|plaintext|bcrypt|login"
)
_NAMED_AS_PUBLIC = re.compile(
    rb"(?:(?i:sha\d*|md5|hash|digest|sum|integrity|h1|etag|fingerprint|uuid|nonce|cursor|ssh-\w+"
    rb"|nistp\d+|pub(?:lic)?[ _-]?key|signature|base64|\bid|[_-]ids?)|Id|ID)\W{1,6}$"
)
_PUBLIC_PREFIX = re.compile(
    rb"sha\d+-|(?:toolu|srvtoolu|msg|req|resp|call|run|ses|prt|file|user|org|evt|pk)_|phc_|AAAA"
    rb"|chatcmpl-|Qm|iVBOR|eyJ"
)
_CLASSES = bytes(
    1 if chr(byte).isupper() else 2 if chr(byte).islower() else 3 if chr(byte).isdigit() else 0
    for byte in range(256)
)


def stands_in(value: bytes, onward: bytes) -> bool:
    """A variable, a placeholder or code that fetches the secret. `onward` runs past the value."""
    return bool(_PLACEHOLDER.match(value) or _EXPRESSION.match(onward))


def is_no_word(value: bytes) -> bool:
    """For places where prose may follow: "the password is wrong" holds no secret."""
    return bool(_NOT_A_WORD.search(value.rstrip(b"!*")))


def is_no_count(value: bytes) -> bool:
    return len(value) >= 6 and not _NUMBER.match(value)


def is_generated(value: bytes) -> bool:
    return is_no_count(value) and (is_no_word(value) or len(value) >= 32)


def is_no_reference(value: bytes) -> bool:
    return is_generated(value) and not _REFERENCE.search(value)


def is_no_prose(value: bytes) -> bool:
    """After a flag: "add a --password flag"."""
    return not _FLAG_PROSE.match(value)


def is_no_remark(value: bytes) -> bool:
    return not _SAID_OF_A_PASSWORD.fullmatch(value)


def is_random(value: bytes) -> bool:
    """Capitals, small letters and digits alternate as they do by chance, and not as in a name.

    A hash in hexadecimal has only two of the three, and so is never taken for a key.
    """
    classes = value.translate(_CLASSES)
    if len(value) > 200 or classes.count(0) * 6 > len(value) or _PUBLIC_PREFIX.match(value):
        return False
    if min(classes.count(1), classes.count(2)) * 6 < len(value) or 3 not in classes:
        return False
    changes = sum(one != other for one, other in pairwise(classes.replace(b"\0", b"")))
    return changes >= 0.48 * len(value)


def is_named_as_public(before: bytes) -> bool:
    """Whether the words before a random value say that it is a hash or an id."""
    return bool(_NAMED_AS_PUBLIC.search(before))
