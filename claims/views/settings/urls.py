"""The addresses of these pages."""

from django.urls import path

from claims.views.settings import models, page

urlpatterns = [
    path("settings/", page.preferences, name="settings"),
    path("settings/network/", page.network, name="settings-network"),
    path("settings/providers/<slug:key>/", models.choose_provider, name="settings-provider"),
    path("settings/claude/", models.save_choices, name="claude-choices"),
    path("settings/claude/extractor/", models.choose_extractor, name="claude-extractor"),
    path("settings/claude/prices/", models.save_price, name="claude-price"),
    path("settings/ledger/", models.show_ledger, name="ledger"),
    path("sources/claude/", models.progress, name="claude-progress"),
    path("sources/claude/retry/", models.retry, name="claude-retry"),
]
