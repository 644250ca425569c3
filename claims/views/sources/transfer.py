"""Import and export, on the sources page."""

import tempfile
from contextlib import closing

from django.conf import settings
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from claims.models import Job, Preferences
from claims.models.tombstones import ImportedForgetting
from claims.transfer.jobs import KIND, queue_import
from claims.views.sources.forms import ImportForm
from claims.views.sources.page import show


@require_POST
def start_import(request: HttpRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES)
    if not form.submit(lambda file: queue_import(file.name or "", file.chunks())):
        return show(request, import_form=form)
    return redirect(f"{reverse('sources')}#transfer")


@require_safe
def last_import(request: HttpRequest) -> HttpResponse:
    job = Job.objects.filter(kind=KIND).order_by("-pk").first()
    proposed = (job is None or job.finished) and ImportedForgetting.objects.exists()
    return render(request, "claims/sources/import_state.html", {"job": job, "proposed": proposed})


@require_POST
def export(request: HttpRequest) -> FileResponse:
    """Written out first, so that a failure is an error and never a download that is cut short."""
    from claims.transfer.exporting import export_lines

    file = tempfile.TemporaryFile(dir=settings.MEMORYWEB_HOME)  # noqa: SIM115 (the response closes it)
    with closing(export_lines()) as lines:
        file.writelines(lines)
    file.seek(0)
    name = f"memoryweb-{Preferences.load().today()}.jsonl"
    return FileResponse(file, as_attachment=True, filename=name, content_type="application/jsonl")
