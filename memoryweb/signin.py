"""Sign-in, and the one guard in front of every route."""

from collections.abc import Callable
from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect, JsonResponse
from django.shortcuts import render
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import escape_leading_slashes

from memoryweb.credentials import access_token

View = Callable[[HttpRequest], HttpResponseBase]

OPEN_PATHS = frozenset({"/health"})  # static files are served before the guard
_YEAR = 365 * 24 * 3600


def signin_link(origin: str) -> str:
    return f"{origin}/?{urlencode({'token': access_token()})}"


def signin_cookie() -> tuple[str, str]:
    """Its name and value.

    A browser sends a host's cookies to all of its ports. So each store names its own cookie, and
    the value is derived from the token: it opens pages, but never the API.
    """
    token = access_token()
    name = salted_hmac("cookie name", "", token, algorithm="sha256").hexdigest()[:8]
    return f"memoryweb_{name}", salted_hmac("cookie", token, algorithm="sha256").hexdigest()


def require_token(respond: View) -> View:
    def guard(request: HttpRequest) -> HttpResponseBase:
        if request.path_info in OPEN_PATHS:
            return respond(request)
        if request.path_info.startswith("/api/"):
            return respond(request) if _bears_token(request) else _refuse_call()
        if request.method in ("GET", "HEAD") and "token" in request.GET:
            return _sign_in(request)
        name, value = signin_cookie()
        if constant_time_compare(request.COOKIES.get(name, ""), value):
            return respond(request)
        return _refuse_page(request, wrong_token=False)

    return guard


def _bears_token(request: HttpRequest) -> bool:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return scheme.lower() == "bearer" and constant_time_compare(token.strip(), access_token())


def _sign_in(request: HttpRequest) -> HttpResponseBase:
    """Set the cookie, and go on to the same page with the token out of the address bar."""
    query = request.GET.copy()
    if not constant_time_compare(query.pop("token")[-1].strip(), access_token()):
        return _refuse_page(request, wrong_token=True)
    page = escape_leading_slashes(request.get_full_path().partition("?")[0])
    response = HttpResponseRedirect(f"{page}?{query.urlencode()}" if query else page)
    response.set_cookie(
        *signin_cookie(),
        max_age=_YEAR,
        httponly=True,
        samesite="Lax",
        secure=settings.CSRF_COOKIE_SECURE,
    )
    return response


def _refuse_page(request: HttpRequest, wrong_token: bool) -> HttpResponseBase:
    # A form that is sent by GET replaces the address's query, so it must carry that query itself.
    query = [(name, v) for name, values in request.GET.lists() if name != "token" for v in values]
    context = {"wrong_token": wrong_token, "query": query}
    response = render(request, "signin.html", context, status=401)
    response["WWW-Authenticate"] = 'Cookie realm="Memoryweb"'
    response["HX-Refresh"] = "true"  # a page that was left open reloads into the sign-in page
    return response


def _refuse_call() -> HttpResponseBase:
    detail = "Send the access token as the header `Authorization: Bearer TOKEN`."
    return JsonResponse({"detail": detail}, status=401, headers={"WWW-Authenticate": "Bearer"})
