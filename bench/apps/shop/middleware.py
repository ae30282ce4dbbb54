"""Log each request with the user that the server saw."""

import json
from collections.abc import Callable
from dataclasses import asdict

from django.http import HttpRequest, HttpResponse

from bench.apps.base import Request
from bench.apps.shop.settings import FOLDER

View = Callable[[HttpRequest], HttpResponse]


def request_log(view: View) -> View:
    def logged(request: HttpRequest) -> HttpResponse:
        response = view(request)
        user = request.user.get_username()
        login = request.POST.get("username", "") if request.path == "/admin/login/" else ""
        entry = Request(request.method or "", request.get_full_path(), response.status_code, user, login)
        with (FOLDER / "requests.jsonl").open("a") as log:
            log.write(json.dumps(asdict(entry)) + "\n")
        return response

    return logged
