"""The addresses of these pages."""

from django.urls import path

from claims.views.sessions import listing, page

urlpatterns = [
    path("sessions/", listing.session_list, name="sessions"),
    path("sessions/<path:session_id>/", page.session_page, name="session"),
]
