"""The addresses of these pages."""

from django.urls import path

from claims.views.timeline import page, piece

urlpatterns = [
    path("", page.home, name="home"),
    path("timeline/", page.timeline, name="timeline"),
    path("timeline/markdown/", page.markdown, name="timeline-markdown"),
    path("timeline/news/", page.news, name="timeline-news"),
    path("timeline/work/", page.more_work, name="timeline-work"),
    path("work/<str:piece_id>/", piece.piece_page, name="piece"),
    path("timeline/<slug:name>/", page.section, name="timeline-section"),
]
