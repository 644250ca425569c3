"""The addresses of these pages."""

from django.urls import path

from claims.views.sources import files, forget, found, names, page, transfer

urlpatterns = [
    path("sources/", page.sources, name="sources"),
    path("sources/progress/", page.progress, name="sources-progress"),
    path("sources/files/", files.files, name="sources-files"),
    path("sources/upload/", page.upload, name="sources-upload"),
    path("sources/retry/", files.retry, name="sources-retry"),
    path("sources/missing/", files.settle_missing, name="sources-missing"),
    path("sources/files/<int:pk>/date/", files.date, name="source-date"),
    path("sources/files/<int:pk>/dismiss/", files.dismiss, name="source-dismiss"),
    path("sources/found/", found.add_all, name="found-add"),
    path("sources/folders/", page.add_folder, name="folder-add"),
    path("sources/folders/<int:pk>/remove/", page.remove_folder, name="folder-remove"),
    path("sources/projects/<int:pk>/exclude/", page.exclude, name="project-exclude"),
    path("sources/projects/<int:pk>/git/", page.follow_git, name="project-git"),
    path("names/", names.names, name="names"),
    path("names/suggestions/", names.suggestions, name="subject-suggestions"),
    path("names/projects/<int:pk>/", names.project, name="project"),
    path("names/subjects/<int:pk>/", names.subject, name="subject"),
    path("forget/", forget.forgetting, name="forgetting"),
    path("forget/imported/", forget.from_import, name="forget-imported"),
    path("forget/claims/<str:key>/", forget.claim, name="forget-claim"),
    path("forget/sources/<int:pk>/", forget.source, name="forget-source"),
    path("forget/projects/<int:pk>/", forget.project, name="forget-project"),
    path("sources/import/", transfer.start_import, name="import"),
    path("sources/import/state/", transfer.last_import, name="import-state"),
    path("sources/export/", transfer.export, name="export"),
]
