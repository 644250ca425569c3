"""The root of the JSON API."""

from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import ValidationError
from ninja.security import HttpBearer

from claims.routes import query, questions, search, work
from review import routes as review


class Token(HttpBearer):
    """Describes the scheme to OpenAPI. The sign-in middleware has already checked the token."""

    def authenticate(self, request: HttpRequest, token: str) -> bool:
        return True


# No docs page: it would load its scripts from another host.
api = NinjaAPI(title="Memoryweb", version="1", auth=Token(), docs_url=None, urls_namespace="api")
api.add_router("", query.router)
api.add_router("", questions.router)
api.add_router("", search.router)
api.add_router("", work.router)
api.add_router("", review.router)


# The owner's errors, such as `InputError`, get their status in `middleware.ErrorPages`.
@api.exception_handler(ValidationError)
def _invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    causes = (f"{problem['loc'][-1]}: {problem['msg']}" for problem in error.errors)
    return api.create_response(request, {"detail": "; ".join(causes)}, status=400)
