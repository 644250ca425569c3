"""The addresses of these pages."""

from django.urls import path

from claims.views.search import claims

urlpatterns = [
    path("timeline/search/", claims.search, name="search"),
]
