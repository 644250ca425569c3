"""The addresses of these pages."""

from django.urls import path

from claims.views.timeline import page

urlpatterns = [
    path("", page.home, name="home"),
    path("timeline/", page.timeline, name="timeline"),
    path("timeline/markdown/", page.markdown, name="timeline-markdown"),
    path("timeline/news/", page.news, name="timeline-news"),
    path("timeline/<slug:name>/", page.section, name="timeline-section"),
]
