"""Django's settings, from the environment. Importing them creates nothing."""

import os
from pathlib import Path

from django.utils.functional import lazy

from memoryweb import environment
from memoryweb.credentials import secret_key

_PACKAGE = Path(__file__).resolve().parent

MEMORYWEB_HOME = environment.home()
MEMORYWEB_TZ = environment.time_zone()
MEMORYWEB_TOKEN = environment.token()  # often empty: ask `credentials.access_token`
MEMORYWEB_URL = environment.public_origin()
MEMORYWEB_DEMO = bool(environment.variable("MEMORYWEB_DEMO"))  # set by `serve --demo`
CELERY_BROKER_URL = environment.broker_url()
DATABASES = {"default": environment.database(MEMORYWEB_HOME)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = ["claims", "review", "memoryweb", "memoryweb.gateway"]
ROOT_URLCONF = "memoryweb.urls"
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "memoryweb.middleware.protective_headers",
    "django.middleware.common.CommonMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "memoryweb.signin.require_token",
    "django.middleware.csrf.CsrfViewMiddleware",
    "memoryweb.middleware.ErrorPages",
]

DEBUG = False
SECRET_KEY = lazy(secret_key, str)()
ALLOWED_HOSTS = environment.allowed_hosts(MEMORYWEB_URL)
CSRF_TRUSTED_ORIGINS = [MEMORYWEB_URL] if MEMORYWEB_URL else []
CSRF_COOKIE_NAME = "memoryweb_csrf"
CSRF_COOKIE_SECURE = MEMORYWEB_URL.startswith("https:")

DATA_UPLOAD_MAX_NUMBER_FILES = 1000  # above the upload form's own limit, which it can then name

USE_I18N = False
USE_TZ = True
TIME_ZONE = "UTC"  # of stored instants; the owner's zone is `Preferences.conventions`
INHERITED_TZ = os.environ.get("TZ")

# The wheel carries templates/ inside the package; a checkout has it alongside.
_TEMPLATES = _PACKAGE / "templates"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_TEMPLATES if _TEMPLATES.is_dir() else _PACKAGE.parent / "templates"],
        "OPTIONS": {"context_processors": ["django.template.context_processors.request"]},
    }
]
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # straight from memoryweb/static/, with no collect step
WHITENOISE_ALLOW_ALL_ORIGINS = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},
        # It warns of a message that arrives during a stop, which the next start runs anyway.
        "kombu.transport.virtual.base": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
