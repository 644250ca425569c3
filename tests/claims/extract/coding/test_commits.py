import pytest

from tests.claims.extract.coding.episodes import (
    DENIED,
    FAILED,
    INTERRUPTED,
    bash,
    claims,
    commit,
    statements,
)

MADE = ['The agent committed "Prune the pears" in orchard.']
RECEIPT = "[main 1a2b3c4] Prune the pears\n 1 file changed, 2 insertions(+)"
REJECTED = "To github.com:acme/orchard.git\n ! [rejected] main -> main\nerror: failed to push"
COMMIT, QUIET = 'git commit -m "Prune the pears"', 'git commit -qm "Prune the pears"'


@pytest.mark.parametrize(
    "command",
    [
        'git commit -qam "Prune the pears"',
        "git commit -q -m'Prune the pears' -m 'And a body'",
        "git commit -q --message='Prune the pears'",
        "git add -A && git commit -q -m \"$(cat <<'EOF'\nPrune the pears\n\nIt's time.\nEOF\n)\"",
        "git commit -q -F - <<EOF\nPrune the pears\n\nCo-Authored-By: Claude <a@b.c>\nEOF",
        "cat <<EOF | git commit -qF -\nPrune the pears\nEOF",
        "cat > /tmp/m <<EOF\nPrune the pears\nEOF\ngit commit -q -F /tmp/m",
        'git commit -qm "Prune the pears Co-Authored-By: Claude <a@b.c>"',
        'M="Prune the pears"; git commit -qm "$M"',
        'git -C src -c user.name=x commit -qm "Prune the pears"',
        f"cd .claude/worktrees/pears && HUSKY=0 /usr/bin/{QUIET}",
        f"bash -c '{QUIET}'",
        f"rtk git add -A && rtk {QUIET}",
        f"rtk proxy {QUIET}",
        "git commit -q -m @'\nPrune the pears\n\nIn winter.\n'@",
        f"{QUIET} 2>&1 | tail -3",
        f"{QUIET}; git status --short",
    ],
)
def test_reads_the_message_of_a_quiet_commit(command):
    assert claims(bash(command)) == MADE


@pytest.mark.parametrize(
    "call",
    [
        bash(COMMIT, RECEIPT),
        bash(COMMIT, "[main (root-commit) 1a2b3c4] Prune the pears"),
        bash("git commit -F notes.txt", RECEIPT),
        bash('git commit -m "Prune the $(fruit)"', RECEIPT),
        bash(f"{COMMIT} | tail -1", " 1 file changed, 2 insertions(+)"),
        bash(f"{COMMIT} && git push", f"{RECEIPT}\n{REJECTED}", FAILED),
        bash(f"{QUIET} && git push", REJECTED, FAILED),
        bash(f"{QUIET} | tail; git log --oneline -1", "lint ok\n1a2b3c4 Prune the pears"),
        bash(f"{COMMIT} && sleep 900", RECEIPT, INTERRUPTED),
        bash(f"{COMMIT}; git commit -m Other", f"{RECEIPT}\nnothing to commit", FAILED),
        bash(f"{COMMIT} || (git add -A && {COMMIT})", f"black...Failed\n{RECEIPT}"),
    ],
)
def test_a_commit_counts_when_the_output_shows_it(call):
    assert claims(call) == MADE


@pytest.mark.parametrize(
    "call",
    [
        bash(COMMIT, "Exit code 1\npre-commit: remove print() calls", FAILED),
        bash(COMMIT, "The user doesn't want to proceed", DENIED),
        bash(COMMIT, "", INTERRUPTED),
        bash(COMMIT, "Command running in background", background="1"),
        bash(f"{COMMIT} 2>&1 | tail -3", "remove print() calls"),
        bash(f"{COMMIT} 2>&1 | tail -3"),
        bash(f"{QUIET} 2>&1 | tail -3", "remove print() calls"),
        bash(f"{QUIET} 2>/dev/null || true"),
        bash(f"{QUIET} || echo no", "no"),
        bash(f"{QUIET}; git log --oneline -1", "remove print() calls\n9f8e7d6 Older work"),
        bash(f"{COMMIT} || true", "nothing to commit, working tree clean"),
        bash(f"{QUIET}; git status", "nothing to commit\nOn branch main\nnothing to commit"),
        bash(f"git diff --quiet || {QUIET}"),
        bash(f"false && {QUIET}", "Exit code 1", FAILED),
        bash(f"{COMMIT} --dry-run", "Changes to be committed:"),
        bash(f"echo '{COMMIT}'", COMMIT),
        bash("grep -rn 'git commit' docs", RECEIPT),
        bash(f"cat > /tmp/a.sh <<EOF\n{COMMIT}\nEOF"),
        bash(f"cd $(mktemp -d) && git init && {COMMIT}", RECEIPT),
    ],
)
def test_no_commit_is_claimed_unless_one_was_made(call):
    assert claims(call) == []


def test_a_commit_in_another_repository_names_both():
    assert claims(bash(f"git -C ../press {COMMIT[4:]}", RECEIPT)) == [
        'The agent committed "Prune the pears" in press, while working on orchard.'
    ]


def test_a_commit_amended_at_once_is_one_commit():
    same = bash("git commit --amend --no-edit", RECEIPT)
    assert claims(commit("Prune the pears"), same) == MADE
    assert claims(commit("Prune the peras"), bash(f"{COMMIT} --amend", RECEIPT)) == MADE
    assert claims(same) == ['The agent amended the commit "Prune the pears" in orchard.']


def test_each_commit_of_a_chain_quotes_its_own_command():
    script = "git commit -qm One && bash -c 'git commit -qm Two && git commit -qm Three'"
    quotes = [script[s.start : s.end] for s in statements(bash(script))]
    assert quotes == [f"git commit -qm {name}" for name in ("One", "Two", "Three")]


def test_a_subject_is_one_short_printable_line():
    (text,) = claims(bash('git commit -qm \'Say "hi"\x1b[2J ' + "again " * 200 + "'"))
    assert text.startswith('The agent committed “Say "hi"') and len(text) < 260


@pytest.mark.parametrize(
    ("command", "output", "what"),
    [
        ("git merge pears", "Fast-forward", "merged the branch pears into main"),
        ("git checkout dev && git merge -q pears", "", "merged the branch pears into dev"),
        ("git merge pears", "Already up to date.", None),
        ("git merge pears | tail", "CONFLICT (content)", None),
        ("git merge origin/main", "Fast-forward", None),
        ("git merge --abort", "", None),
        ("git revert HEAD", '[main 1a2b3c4] Revert "Prune"', 'reverted the commit "Prune"'),
        ("git cherry-pick 9f8e7d6", "[main 1a2b3c4] Prune", 'cherry-picked the commit "Prune"'),
        ("git tag -a v1.2 -m 'Release 1.2'", "", "tagged v1.2"),
        ("git tag -a v2 -m Quince && git push origin v2", "", 'tagged v2 ("Quince")'),
        ("git tag -l 'v*'", "v1", None),
        ("git tag -d v1", "Deleted tag", None),
        ("git push", "To x\n   1a2b3c4..9f8e7d6  main -> main", "pushed main"),
        ("git push -u origin HEAD | tail", " * [new branch] HEAD -> fig", "pushed fig to origin"),
        ("git push https://me:pw@example.com/a.git main", "", "pushed main"),
        ("git push", "Everything up-to-date", None),
        ("git push 2>&1 | tail", REJECTED, None),
        ("git fetch; git push | tail", "From x\n 1a2b3c4..9f8e7d6 a -> origin/a\nfatal: no", None),
        ("git push origin --delete pears", "", None),
        ("git stash push -m wip", "Saved", None),
    ],
)
def test_branches_and_tags(command, output, what):
    assert claims(bash(command, output)) == ([f"The agent {what} in orchard."] if what else [])
