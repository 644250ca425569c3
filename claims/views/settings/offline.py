"""The settings page's switch that forbids all use of the network."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from claims.rulings.preferences import save_preferences


@require_POST
def network(request: HttpRequest) -> HttpResponse:
    save_preferences(offline="offline" in request.POST)
    return redirect(f"{reverse('settings')}?saved")
