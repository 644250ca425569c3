"""Filters for the pages that list files."""

from django import template

from claims.ingest import uploads

register = template.Library()
register.filter("shown_path", uploads.shown_path)
register.filter("is_upload", uploads.is_upload)
