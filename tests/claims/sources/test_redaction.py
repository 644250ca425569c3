import random
import string

import pytest

from claims.sources.redaction import redact
from claims.sources.secret_patterns import SECRET_PATTERNS

SECRET = "hunt" + "er2-x9"
KEY_LINE = "TUlJRQ12" * 8
BEGIN, END = (f"-----{edge} OPENSSH PRIVATE" + " KEY-----" for edge in ("BEGIN", "END"))


@pytest.mark.parametrize("entry", SECRET_PATTERNS, ids=lambda entry: entry.name)
def test_each_pattern_hides_its_example_and_nothing_before_it(entry):
    before, start, rest = entry.example
    after = {'"': '"}', "'": "'"}.get(before[-1:], "@db/app" if "://app" in before else "")
    after = {"<password>": "</password>", "| Password | ": " |", "https://": "@a.org"}.get(
        before, after
    )
    hidden = redact(before + start + rest + after)
    assert hidden == f"{before}[redacted]{after}"
    assert redact(hidden) == hidden


@pytest.mark.parametrize(
    "template",
    [
        "The staging login is password={}",
        "PGPASSWORD={} psql -h db",
        "export STRIPE_KEY='{}' && make",
        'curl -H "Authorization: Bearer {}" https://example.com',
        'curl -d "{{\\"password\\": \\"{}\\"}}"',
        "https://example.com/?access_token={}",
        "My wifi password is {}. I moved in on Friday.",
        "I changed my password to {} yesterday.",
        "Log in with password {} please",
        "**Password:** {}",
        "aws_secret_access_key = {}",
        "login --password={} --verbose",
        "Grüße 🙂 password: {}, danke",
        "redis://:{}@cache:6379",
        "PASS={} ./deploy",
        "Driver=x;Uid=app;Pwd={};Encrypt=yes",
        "ENV API_TOKEN {}",
        '{{"name": "DB_PASSWORD", "value": "{}"}}',
        "os.getenv('SECRET_KEY', '{}')",
        "<db.password>{}</db.password>",
        "| **API key** | `{}` | staging |",
        "gh secret set DEPLOY --repo a/b --body '{}'",
        "redis-cli -h cache -a {} ping",
        "ALTER ROLE app WITH PASSWORD '{}';",
    ],
)
def test_only_the_secret_is_replaced(template):
    assert redact(template.format(SECRET)) == template.format("[redacted]")


@pytest.mark.parametrize(
    "secret", ["(aK9z", "Pa(ss9word", "{x9!kq", "<7up>lime", "a<b9c", "/9k/Zq"]
)
@pytest.mark.parametrize("template", ["PASSWORD={} make", 'password: "{}"', "redis://app:{}@cache"])
def test_a_password_may_hold_brackets_and_slashes(template, secret):
    assert redact(template.format(secret)) == template.format("[redacted]")


@pytest.mark.parametrize(
    ("template", "secret"),
    [
        ('{{"auths": {{"a.org": {{"auth": "{}"}}}}}}', "ZGFuYTpodW50" + "ZXIy"),
        ("https://{}@o1.ingest.sentry.example/42", "0123456789abcdef" * 2),
        ("git clone https://{}@example.org/a.git", "a1b2c3d4e5" * 4),
        ('"keys:\\n{}"', "ghp_" + "a1" * 12),
        ("next=%2Fa%3Fk%3D{}", "sk-ant-" + "a1" * 12),
    ],
)
def test_a_key_is_found_where_it_is_encoded_or_has_no_name(template, secret):
    assert redact(template.format(secret)) == template.format("[redacted]")


def test_most_random_keys_go_but_not_where_they_are_named_as_ids():
    rng = random.Random(1)
    keys = ["".join(rng.choices(string.ascii_letters + string.digits, k=40)) for _ in range(200)]
    assert sum(key not in redact(f"try {key} there") for key in keys) >= 180
    for named in ('"id": "{}"', "integrity sha512-{}", "SHA256:{}", "https://a.org/d/{}/edit"):
        assert [key for key in keys if key not in redact(named.format(key))] == []


@pytest.mark.parametrize("joint", ["\n", "\\n", "\r\n", '",\n  "', "\n    12\t", "\n+", "\n\n"])
def test_a_private_key_goes_whole_however_its_lines_are_joined(joint):
    key = joint.join([BEGIN, KEY_LINE, KEY_LINE, "QUJD=", END])
    assert redact(f"before {key} after") == "before [redacted] after"


@pytest.mark.parametrize(
    "text",
    [
        "The landlord's reference for the lease is PH-4471-B.",
        "[main 7258eb8] Fix token: refresh it on expiry",
        "commit 9fa107dda18a49b8a1cdf86ef055f6339fa107dd",
        "I reset my password yesterday. The password is wrong. My password was changed.",
        "I changed my password to something longer.",
        "The secret is patience. The secret: practice.",
        "max_tokens=4096, token=3, sort_key=name, password=None",
        'password = request.form["password"]',
        "PASSWORD=$DB_PASSWORD and token=${TOKEN}",
        "Add a --password flag to the login command",
        "Use Bearer authentication for the task-management-dashboard-v2 service",
        "git@github.com:acme/widgets.git and http://localhost:8000/a@b",
        "Fix token #32612 in token utils_v2.py",
        "I added sk-learn-compatible-estimator-classes.",
        f"The parser looks for {BEGIN} in the file.",
        "See [Token bucket](#token-bucket).",
        "password = getpass(\n",
        "password=<your password here> token={token} secret={{ vault.secret }}",
        "PASSWORD=$(cat /run/secret) PASS=3 BYPASS=cache9x",
        "| Token | Meaning |\n| password | required |",
        "- name: DB_PASSWORD\n  valueFrom:",
        "os.getenv('TOKEN_URL', 'https://example.org/t')",
        "see TestResolveHTTP2ProxyWithIPv6AndTLS13Fallback in src/Main2/AppV3Test_Utils/Foo",
        "mkdir -p build && PWD=/home/dev make",
    ],
)
def test_ordinary_text_is_left_alone(text):
    assert redact(text) == text


def test_lone_surrogates_and_nuls_go():
    assert redact("cr\udce8me\x00 \ud83d") == "cr\ufffdme \ufffd"


def test_colour_codes_and_fixed_spaces_hide_no_secret():
    assert redact(f"\x1b[1mpassword\x1b[0m\xa0is {SECRET}") == "password is [redacted]"
