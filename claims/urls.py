"""The pages. Each folder of views lists its own addresses."""

from django.urls import include, path

from claims.views import claim

urlpatterns = [
    path("claims/<str:key>/", claim.claim, name="claim"),
    path("", include("claims.views.search.urls")),  # first: one of them lies under timeline/
    path("", include("claims.views.timeline.urls")),
    path("", include("claims.views.sessions.urls")),
    path("", include("claims.views.ask.urls")),
    path("", include("claims.views.sources.urls")),
    path("", include("claims.views.settings.urls")),
]
