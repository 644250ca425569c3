"""The addresses of these pages."""

from django.urls import path

from claims.views.search import archive, claims

urlpatterns = [
    path("search/", archive.search, name="search-archive"),
    path("timeline/search/", claims.search, name="search"),
]
