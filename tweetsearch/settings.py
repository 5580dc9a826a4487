"""Django and Celery settings. docs/deployment.md lists the environment variables."""

import os
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
from csp.constants import NONE, SELF

from tweetsearch import environment

django_stubs_ext.monkeypatch()

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel holds templates/, static/ and fixtures/ inside the package; a checkout, beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = environment.data_dir()

DEBUG = False
SECRET_KEY = environment.secret_key(DATA_DIR)
DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
ROOT_URLCONF = "tweetsearch.urls"
WSGI_APPLICATION = "tweetsearch.wsgi.application"
TIME_ZONE = "UTC"
USE_I18N = False

INSTALLED_APPS = [
    "tweetsearch.corpus",
    "tweetsearch.jobs",
    "tweetsearch.imports",
    "tweetsearch.search",
    "tweetsearch.codebooks",
    "tweetsearch.briefs",
    "tweetsearch.terminal",
    "tweetsearch.study",
    "tweetsearch.evaluation",
    "tweetsearch.staff",
    "tweetsearch.hosting",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "template_partials",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "tweetsearch.hosting.refusals.RefusalMiddleware",
    "tweetsearch.staff.returning.ReturnToFormMiddleware",
    "axes.middleware.AxesMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "tweetsearch.codebooks.views.using.in_sight",
            ],
        },
    }
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
WHITENOISE_USE_FINDERS = True  # There is no collectstatic step.

# Signing in

LOGIN_URL = "staff:sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_LOCKOUT_PARAMETERS = "tweetsearch.staff.lockout.locked_by"
AXES_LOCKOUT_TEMPLATE = "staff/locked_out.html"
AXES_DISABLE_ACCESS_LOG = True

# The public address, and what follows from it

SITE_URL = environment.site_url()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if public_host := urlsplit(SITE_URL).hostname:
    ALLOWED_HOSTS.append(public_host)
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
if SITE_URL.startswith("https:"):
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^health$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

# Jobs

EMBEDDED_WORKER = not os.environ.get("CELERY_BROKER_URL")
CELERY_BROKER_URL = os.environ.get("CELERY_BROKER_URL") or "memory://localhost/"
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_TRANSPORT_OPTIONS = (
    {"polling_interval": 0.05}
    if EMBEDDED_WORKER
    else {"socket_connect_timeout": 2, "socket_timeout": 3}
)
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_REDIRECT_STDOUTS = False
# Each worker calls these every few seconds, to queue the work that has become due.
JOB_STARTERS = ["tweetsearch.corpus.encoding.jobs.continue_if_due"]
JOB_LEASE = timedelta(seconds=environment.whole_number("TWEETSEARCH_JOB_LEASE", 20))

# Limits

PROCESSES = environment.whole_number("TWEETSEARCH_PROCESSES", environment.cores())
CONNECTIONS = environment.whole_number("TWEETSEARCH_CONNECTIONS", 4000)
STALL = environment.whole_number("TWEETSEARCH_STALL", 30)
VISITOR_SEARCHES = environment.whole_number("TWEETSEARCH_VISITOR_SEARCHES", 40)
VISITOR_RATE = environment.whole_number("TWEETSEARCH_VISITOR_RATE", 2000)
VISITOR_JOBS = environment.whole_number("TWEETSEARCH_VISITOR_JOBS", 24)
VISITOR_DOWNLOADS = environment.whole_number("TWEETSEARCH_VISITOR_DOWNLOADS", 40)
MAX_UPLOAD_BYTES = 2 * 2**30
DATA_UPLOAD_MAX_NUMBER_FILES = 100
DATA_UPLOAD_MAX_MEMORY_SIZE = 10 * 2**20
INLINE_MATCHES = environment.whole_number("TWEETSEARCH_INLINE_MATCHES", 150_000)
CACHE_BYTES = 256 * 2**20

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "celery": {"level": "WARNING"},
        "django": {"level": "ERROR"},
        "tweetsearch": {"level": "INFO"},
        "waitress.queue": {"level": "ERROR"},
    },
}
