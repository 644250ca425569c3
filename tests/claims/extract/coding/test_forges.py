import pytest

from claims.extract.coding.commands.releases import SHIPPERS
from tests.claims.extract.coding.episodes import DENIED, FAILED, bash, call, claims, statements

LINK = "https://github.com/acme/widgets/pull/326"
CREATE = "gh pr create --title 'Add figs' --body \"$(cat <<'EOF'\nSee #12\nEOF\n)\""
NAMED = 'pull request acme/widgets#326, "Add figs",'
PULLED = "Updating 1a2b3c4..5d6e7f8\nFast-forward\n figs.py | 4 ++++\n 1 file changed"
REPOSITORY = {"owner": "acme", "repo": "widgets"}


@pytest.mark.parametrize(
    ("one", "what"),
    [
        (bash(CREATE, LINK), f"opened {NAMED}"),
        (bash(f"URL=$({CREATE}); echo $URL", LINK), f"opened {NAMED}"),
        (bash("gh pr create --fill", LINK), "opened pull request acme/widgets#326"),
        (bash(CREATE), 'opened a pull request titled "Add figs"'),
        (bash("gh pr merge 326 --squash -R acme/widgets"), "merged pull request acme/widgets#326"),
        (bash(f"gh pr merge -s {LINK}"), "merged pull request acme/widgets#326"),
        (bash("gh pr merge 326"), "merged pull request orchard#326"),
        (bash("gh pr merge 326 -s -d 2>&1 | tail", PULLED), "merged pull request orchard#326"),
        (bash("gh pr merge 326 --auto -d | tail", PULLED), "merged pull request orchard#326"),
        (
            bash("gh pr merge 326 | head -3; gh pr view 326 --json state", '{"state":"MERGED"}'),
            "merged pull request orchard#326",
        ),
        (
            bash("gh pr merge", "✓ Squashed and merged pull request acme/widgets#326 (Add figs)"),
            f"merged {NAMED}",
        ),
        (
            bash("gh issue close 7 -c 'Done in 9'", "✓ Closed issue acme/widgets#7 (Rot)"),
            'closed issue acme/widgets#7, "Rot",',
        ),
        (
            bash("glab mr create -t Figs", "https://gitlab.com/a/b/c/-/merge_requests/5"),
            'opened merge request a/b/c!5, "Figs",',
        ),
        (
            call(
                "mcp__github__create_pull_request",
                "Add figs",
                f'{{"url":"{LINK}"}}',
                title="Add figs",
            ),
            f"opened {NAMED}",
        ),
        (
            call("mcp__github__merge_pull_request", "", "{}", pullNumber="326", **REPOSITORY),
            "merged pull request acme/widgets#326",
        ),
        (
            call(
                "mcp__github__issue_write",
                method="update",
                state="closed",
                issue_number="7",
                **REPOSITORY,
            ),
            "closed issue acme/widgets#7",
        ),
        (
            call("mcp__linear__create_issue", "Rot", '{"identifier":"ENG-42"}', title="Rot"),
            'opened issue ENG-42, "Rot",',
        ),
        (bash("gh release create v2 -t Quince -n Notes"), 'published release v2 ("Quince")'),
    ],
)
def test_names_what_was_opened_merged_or_closed(one, what):
    assert claims(one) == [f"The agent {what} in orchard."]


@pytest.mark.parametrize(
    "one",
    [
        bash(CREATE, "This command requires approval", DENIED),
        bash(f"{CREATE} 2>&1 | tail", f'a pull request for branch "x" already exists:\n{LINK}'),
        bash(f"{CREATE} 2>&1 | tail", "To get started with GitHub CLI, please run: gh auth login"),
        bash("gh pr merge 3 2>&1 | tail", "X Pull request acme/widgets#3 is not mergeable"),
        bash("gh pr merge 326 --auto"),
        bash("gh pr merge 3 -d 2>&1 | tail -1; git pull", f"add the `--admin` flag.\n{PULLED}"),
        bash("gh pr merge 3 | tail; gh pr view 3", "#3 was already merged\nstate:\tMERGED"),
        bash("gh pr view 326", LINK),
        call("mcp__github__create_pull_request", "Figs", "422", FAILED, title="Figs"),
        call("mcp__github__update_issue", "Figs", "{}", title="Figs"),
        bash("gh release create v2 --draft"),
        bash("npm publish --dry-run", "+ orchard@1.0.0"),
        bash("fly deploy 2>&1 | tail", "could not build"),
        bash("vercel env ls"),
        bash("terraform plan"),
    ],
)
def test_what_did_not_happen_gives_no_claim(one):
    assert claims(one) == []


def test_a_merge_takes_its_name_from_the_opening_and_the_push_goes_without_saying():
    found = statements(bash("git push -u origin figs"), bash(CREATE, LINK), bash("gh pr merge -s"))
    assert [s.text for s in found] == [
        f"The agent opened {NAMED} in orchard.",
        f"The agent merged {NAMED} in orchard.",
    ]
    assert found[1].subjects == ("orchard", "acme/widgets#326")


@pytest.mark.parametrize("shipper", SHIPPERS, ids=lambda shipper: shipper.command)
def test_each_way_of_shipping(shipper):
    expected = [f"The agent {shipper.deed} orchard {shipper.means}."]
    assert claims(bash(shipper.command)) == expected
    assert claims(bash(shipper.command, "Exit code 1", FAILED)) == []
    piped = claims(bash(f"{shipper.command} | tail", shipper.receipt))
    assert piped == (expected if shipper.receipt else [])


def test_a_shipment_names_its_version_and_stage():
    assert claims(bash("npm publish", "+ orchard@1.4.0"), bash("npx vercel --prod")) == [
        "The agent published orchard 1.4.0 to npm.",
        "The agent deployed orchard to Vercel (production).",
    ]
