"""Tags for the offline switch."""

from django import template

from claims.store.offline import offline_by_environment

register = template.Library()
register.simple_tag(offline_by_environment)
