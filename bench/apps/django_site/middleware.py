"""Log each request with the user that the server saw, and answer in the language that the goal set."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils import translation

from bench.apps.base import LANGUAGE_FILE, Request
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


def goal_language(view: View) -> View:
    def translated(request: HttpRequest) -> HttpResponse:
        language = (FOLDER / LANGUAGE_FILE).read_text()
        with translation.override(settings.LANGUAGE_CODE if language == "en" else language):
            return view(request)

    return translated
