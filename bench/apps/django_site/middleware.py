"""Log each request with the user that the server saw."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, QueryDict

from bench.apps.base import Request
from bench.apps.django_site.settings import FOLDER

View = Callable[[HttpRequest], HttpResponse]


def request_log(view: View) -> View:
    def logged(request: HttpRequest) -> HttpResponse:
        response = view(request)
        user = request.user.get_username()
        form = request.POST if request.path.endswith("/login/") else QueryDict()
        login = form.get("username") or form.get("login-username") or ""
        entry = Request(request.method or "", request.get_full_path(), response.status_code, user, login)
        entry.append_to(FOLDER / "requests.jsonl")
        return response

    return logged
