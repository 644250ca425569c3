"""Sign-in, the guard, and what a refused request is told."""

import re

import pytest
from django.http import HttpResponse
from django.test import Client
from django.urls import URLResolver, get_resolver, path

from claims.errors import ConflictError, InputError, NotFoundError
from memoryweb.credentials import access_token
from memoryweb.urls import handler404, handler500  # noqa: F401

pytestmark = pytest.mark.django_db
own_routes = pytest.mark.urls(__name__)

ERRORS = {400: InputError, 404: NotFoundError, 409: ConflictError, 500: RuntimeError}


def fail(request, status):
    raise ERRORS[status]("<b>the cause</b>")


urlpatterns = [
    path("page/", lambda request: HttpResponse("page")),
    path("api/call", lambda request: HttpResponse("call")),
    path("fail/<int:status>", fail),
    path("api/fail/<int:status>", fail),
]


def routes(patterns, prefix="/"):
    for entry in patterns:
        route = prefix + re.sub(r"<[^>]+>", "1", str(entry.pattern))
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, route)
        else:
            yield route


@pytest.mark.parametrize("method", ["GET", "POST", "PUT", "DELETE", "OPTIONS"])
def test_every_route_but_health_needs_the_token(client, method):
    table = set(routes(get_resolver().url_patterns))
    assert {"/api/v1/query", "/api/v1/openapi.json"} < table
    assert {r for r in table if client.generic(method, r).status_code != 401} == {"/health"}


@own_routes
def test_the_link_signs_in_and_takes_the_token_out_of_the_address(client):
    response = client.get("/page/", {"during": "today", "token": access_token()})
    assert response["Location"] == "/page/?during=today"
    [cookie] = response.cookies.values()
    assert cookie["httponly"]
    assert access_token() not in cookie.value
    assert client.get("/page/").content == b"page"


def test_the_link_never_leads_to_another_host(client):
    response = client.get("/", {"token": access_token()}, PATH_INFO="//example.invalid/")
    assert response["Location"] == "/%2Fexample.invalid/"


@pytest.mark.parametrize("token", ["", "wrong", "é\0"])
def test_a_wrong_token_is_refused(client, token):
    response = client.get("/", {"token": token})
    assert (response.status_code, dict(response.cookies)) == (401, {})
    assert "does not open" in response.text
    refusal = client.get("/api/v1/query", headers={"Authorization": f"Bearer {token}"})
    assert (refusal.status_code, list(refusal.json())) == (401, ["detail"])


@own_routes
def test_the_cookie_opens_pages_and_the_bearer_opens_the_api(owner, api):
    assert [owner.get(route).status_code for route in ("/page/", "/api/call")] == [200, 401]
    assert [api.get(route).status_code for route in ("/page/", "/api/call")] == [401, 200]


@own_routes
def test_one_browser_stays_signed_in_to_two_stores(owner, settings):
    settings.MEMORYWEB_TOKEN = "another-store"
    assert owner.get("/page/").status_code == 401
    assert owner.get("/page/?token=another-store", follow=True).status_code == 200
    settings.MEMORYWEB_TOKEN = ""
    assert owner.get("/page/").status_code == 200


@own_routes
def test_deleting_the_token_signs_everyone_out(owner, settings):
    (settings.MEMORYWEB_HOME / "token").unlink()
    assert owner.get("/page/").status_code == 401


@own_routes
def test_a_form_without_the_csrf_token_is_refused(owner):
    strict = Client(enforce_csrf_checks=True)
    strict.cookies = owner.cookies
    response = strict.post("/page/")
    assert response.status_code == 403
    assert "nothing was changed" in response.text


@pytest.mark.parametrize("route", ["/", "/health", "/static/notice.css"])
def test_another_host_name_is_refused(owner, route):
    assert owner.get(route, headers={"Host": "example.invalid"}).status_code == 400


def test_the_sign_in_page_and_its_style_need_no_token_and_allow_nothing_foreign(client):
    response = client.get("/")
    policy = response["Content-Security-Policy"]
    assert {word for rule in policy.split(";") for word in rule.split()[1:]} == {"'self'", "'none'"}
    assert client.get(re.search(r'href="(/static/.+?)"', response.text)[1]).status_code == 200


@own_routes
@pytest.mark.parametrize("status", [400, 404, 409])
def test_the_owners_error_is_shown_as_text(owner, api, status):
    page = owner.get(f"/fail/{status}")
    assert page.status_code == status
    assert "&lt;b&gt;the cause&lt;/b&gt;" in page.text
    fragment = owner.get(f"/fail/{status}", headers={"HX-Request": "true"})
    assert fragment["Content-Type"].startswith("text/plain")
    assert api.get(f"/api/fail/{status}").json() == {"detail": "<b>the cause</b>"}


@own_routes
def test_a_crash_shows_none_of_its_details(owner):
    owner.raise_request_exception = False
    response = owner.get("/fail/500")
    assert response.status_code == 500
    assert "the cause</b>" not in response.text and "RuntimeError" not in response.text


def test_the_form_keeps_the_links_query(db):
    page = Client().get("/timeline/", {"during": '"last week', "token": "wrong"}).content.decode()
    assert '<input type="hidden" name="during" value="&quot;last week">' in page
    assert 'value="wrong"' not in page
