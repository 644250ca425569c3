"""Filters for the pages that list files and projects."""

from django import template

from claims.ingest import git, uploads

register = template.Library()
register.filter("shown_path", uploads.shown_path)
register.filter("is_upload", uploads.is_upload)
register.filter("has_repository", git.has_repository)
