"""Add at once all the folders that the sources page offered."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from claims.errors import InputError
from claims.ingest import watch
from claims.ingest.offers import offers


@require_POST
def add_all(request: HttpRequest) -> HttpResponse:
    """Only those that the page showed: one that has turned up since was not agreed to."""
    shown, refusals = request.POST.getlist("path"), []
    for offer in offers():
        if (path := str(offer.place.path)) in shown:
            try:
                watch.add_folder(path)
            except InputError as error:
                refusals.append(str(error))
    if refusals:
        raise InputError(f"{' '.join(refusals)} The others were added.")
    return redirect("sources")
