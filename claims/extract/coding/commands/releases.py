"""Releases published and deployments made."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from claims.extract.coding.act import Act, Deed
from claims.extract.coding.steps import ShellCall, Step, read_options
from claims.extract.coding.wording import actor, in_project, known, quoted, shorten
from claims.extract.statement import Topic


@dataclass(frozen=True, slots=True)
class Shipper:
    command: str  # the program and its first operands; also the example that a test runs
    deed: Deed
    means: str  # how the claim ends
    receipt: str = ""  # printed only on success, for when a pipe hides the exit status


SHIPPERS = (
    Shipper("npm publish", Deed.PUBLISHED, "to npm", "\n+ "),
    Shipper("pnpm publish", Deed.PUBLISHED, "to npm", "\n+ "),
    Shipper("yarn publish", Deed.PUBLISHED, "to npm", "success Published"),
    Shipper("cargo publish", Deed.PUBLISHED, "with Cargo", "Published "),
    Shipper("twine upload", Deed.PUBLISHED, "with Twine", "View at:"),
    Shipper("uv publish", Deed.PUBLISHED, "with uv"),
    Shipper("poetry publish", Deed.PUBLISHED, "with Poetry"),
    Shipper("gem push", Deed.PUBLISHED, "to RubyGems", "Successfully registered"),
    Shipper("mvn deploy", Deed.PUBLISHED, "with Maven", "BUILD SUCCESS"),
    Shipper("docker push", Deed.PUBLISHED, "as a Docker image", "digest: sha256:"),
    Shipper("fly deploy", Deed.DEPLOYED, "to Fly.io", "Visit your newly deployed"),
    Shipper("flyctl deploy", Deed.DEPLOYED, "to Fly.io", "Visit your newly deployed"),
    Shipper("vercel", Deed.DEPLOYED, "to Vercel"),
    Shipper("vercel deploy", Deed.DEPLOYED, "to Vercel"),
    Shipper("netlify deploy", Deed.DEPLOYED, "to Netlify", "Deploy is live"),
    Shipper("wrangler deploy", Deed.DEPLOYED, "to Cloudflare", "Current Version ID"),
    Shipper("wrangler pages deploy", Deed.DEPLOYED, "to Cloudflare", "Deployment complete"),
    Shipper("firebase deploy", Deed.DEPLOYED, "to Firebase", "Deploy complete"),
    Shipper("railway up", Deed.DEPLOYED, "to Railway", "Deploy complete"),
    Shipper("gcloud run deploy", Deed.DEPLOYED, "to Cloud Run", "has been deployed"),
    Shipper("gcloud app deploy", Deed.DEPLOYED, "to App Engine", "Deployed service"),
    Shipper("cdk deploy", Deed.DEPLOYED, "with the AWS CDK", "Stack ARN"),
    Shipper("sam deploy", Deed.DEPLOYED, "with AWS SAM", "Successfully created/updated"),
    Shipper("serverless deploy", Deed.DEPLOYED, "with Serverless", "Service deployed"),
    Shipper("kamal deploy", Deed.DEPLOYED, "with Kamal"),
    Shipper("kubectl apply", Deed.DEPLOYED, "to Kubernetes"),
    Shipper("helm upgrade", Deed.DEPLOYED, "with Helm", "STATUS: deployed"),
    Shipper("helm install", Deed.DEPLOYED, "with Helm", "STATUS: deployed"),
    Shipper("terraform apply", Deed.DEPLOYED, "with Terraform", "Apply complete!"),
    Shipper("tofu apply", Deed.DEPLOYED, "with OpenTofu", "Apply complete!"),
    Shipper("pulumi up", Deed.DEPLOYED, "with Pulumi"),
    Shipper("make deploy", Deed.DEPLOYED, "with make deploy"),
    Shipper("just deploy", Deed.DEPLOYED, "with just deploy"),
    Shipper("npm run deploy", Deed.DEPLOYED, "with npm run deploy"),
    Shipper("deploy.sh", Deed.DEPLOYED, "with deploy.sh"),
)
_BY_COMMAND = {shipper.command: shipper for shipper in SHIPPERS}
RELEASE_PROGRAMS = frozenset(shipper.command.split()[0] for shipper in SHIPPERS)
_VALUED = ("-t", "--title", "--notes", "-F", "--notes-file", "-R", "--repo", "--target", "--name")
_REHEARSAL = ("--dry-run", "--dryrun", "--help", "-h", "--version", "--draft", "--build-only")
_STAGES = {"prod": "production", "production": "production", "staging": "staging"}
_VERSION = re.compile(r"(?m)(?:^\+ \S{1,200}@|Published \S{1,200} v)(\d[\w.+-]{0,40})")


def find_releases(call: ShellCall) -> Iterator[Act]:
    for step in call.steps:
        if any(arg.partition("=")[0] in _REHEARSAL for arg in step.args):
            continue
        if step.program in ("gh", "glab") and step.args[:2] == ("release", "create"):
            yield _release(call, step)
        elif step.program in RELEASE_PROGRAMS and (shipper := _shipper(step)):
            yield _shipment(call, step, shipper)


def _shipper(step: Step) -> Shipper | None:
    operands = read_options(step.args, ("-n", "--namespace", "--context", "--token")).operands
    rehearses = step.program in ("make", "just") and "-n" in step.args
    if rehearses or (step.program == "vercel" and operands[:1] not in ((), ("deploy",))):
        return None
    commands = (" ".join((step.program, *operands[:size])) for size in (2, 1, 0))
    return next((_BY_COMMAND[command] for command in commands if command in _BY_COMMAND), None)


def _release(call: ShellCall, step: Step) -> Act:
    options = read_options(step.args[2:], (*_VALUED, "-n"))
    link = re.search(r"/releases/(?:tag/)?(\S{1,80})", call.output)
    tag = known("".join(options.operands[:1])) or (shorten(link[1]) if link else "")
    title = options.value("-t", "--title", "--name")
    what = f"release {tag}" if tag else "a release"
    what += f" ({quoted(title)})" if title and title != tag else ""
    text = f"{actor(call.turn)} published {what}{in_project(call.turn)}"
    done = (step.proven or bool(link)) and not options.has("-d")
    span = step.start, step.end
    return Act(call.turn, *span, Topic.RELEASE, Deed.PUBLISHED, text, f"{tag} {title}", done)


def _shipment(call: ShellCall, step: Step, shipper: Shipper) -> Act:
    what = call.turn.project.name if call.turn.project else "the project"
    if version := _VERSION.search(call.output):
        what += f" {version[1]}"
    words = (arg.lstrip("-").rpartition("=")[2] for arg in step.args)
    stage = next((f" ({_STAGES[word]})" for word in words if word in _STAGES), "")
    text = f"{actor(call.turn)} {shipper.deed} {what} {shipper.means}{stage}"
    done = step.proven or bool(shipper.receipt and shipper.receipt in f"\n{call.output}")
    about = shipper.command + stage
    return Act(call.turn, step.start, step.end, Topic.RELEASE, shipper.deed, text, about, done)
