"""A loopback System One server. It enforces the real limits, can misbehave, and is no model: a policy answers."""

import contextlib
import json
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

Json = dict[str, Any]
Policy = Callable[[Json, Json], Any]
"""From the state and one question: an option's name, a number, or a whole answer to send as it is."""

KEY = "stand-in-key-0123456789"
CHARACTERS_A_TOKEN = 4


@dataclass
class Fault:
    status: int
    body: Json | str = ""
    headers: dict[str, str] = field(default_factory=dict)


def first_option(state: Json, question: Json) -> Any:
    return next(iter(question["criteria"])) if question["type"] == "choice" else 0.0


def _answer(question: Json, given: Any) -> Any:
    kind = question["type"]
    if isinstance(given, dict):
        return given
    if kind == "noul":
        return {"type": kind, kind: given}
    if kind == "score":
        spread = {str(level): float(level == round(given)) for level in range(len(question["criteria"]))}
    else:
        spread = {option: float(option == given) for option in question["criteria"]}
    return {"type": kind, kind: given, "confidence": 1.0, "probabilities": spread}


class StandIn:
    def __init__(self, policy: Policy = first_option) -> None:
        self.policy = policy
        self.key: str | None = KEY
        self.most_options, self.most_tokens = 255, 32_000
        self.faults: list[Fault] = []
        """Each answers one request, in order."""
        self.usage: Json = {}
        self.bodies: list[str] = []
        self.statuses: list[int] = []
        self.connections: set[int] = set()
        self.paths: set[str] = set()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), type("Handler", (_Handler,), {"standin": self}))
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    @property
    def requests(self) -> list[Json]:
        return [json.loads(body) for body in self.bodies]

    def close(self) -> None:
        self._server.shutdown()
        self._server.server_close()

    def reply(self, body: str, authorization: str) -> Fault:
        self.bodies.append(body)
        request, tokens = json.loads(body), len(body) // CHARACTERS_A_TOKEN
        if fault := self.faults.pop(0) if self.faults else self._refusal(request, tokens, authorization):
            return fault
        answers = {name: _answer(q, self.policy(request["state"], q)) for name, q in request["questions"].items()}
        return Fault(200, {"model": "stand-in", "answers": answers, "usage": {"input_tokens": tokens} | self.usage})

    def _refusal(self, request: Json, tokens: int, authorization: str) -> Fault | None:
        if self.key and authorization != f"Bearer {self.key}":
            said = {"error_type": "authentication_error", "message": f"Not a valid key: {authorization}"}
            return Fault(401, {"detail": said})
        if set(request) != {"model", "state", "questions"} or not request["questions"]:
            return Fault(422, {"detail": [{"loc": ["body"], "msg": "Wrong fields"}]})
        if tokens > self.most_tokens:
            return Fault(400, {"detail": {"error_type": "max_tokens_exceeded"}})
        for question in request["questions"].values():
            most = {"choice": self.most_options, "score": 10}.get(question["type"])
            if most and not 2 <= len(question["criteria"]) <= most:
                return Fault(400, {"detail": f"A {question['type']} takes at least 2 and at most {most}"})
        return None


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    standin: StandIn

    def log_message(self, format: str, *args: object) -> None:
        pass

    def do_GET(self) -> None:
        self._send(Fault(200, {"models": []}))

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        self.standin.connections.add(self.client_address[1])
        self.standin.paths.add(self.path)
        known = self.path.endswith("/v1/systemone")
        reply = self.standin.reply(body, self.headers.get("Authorization", "")) if known else Fault(404)
        self.standin.statuses.append(reply.status)
        self._send(reply)

    def _send(self, reply: Fault) -> None:
        body = (reply.body if isinstance(reply.body, str) else json.dumps(reply.body)).encode()
        with contextlib.suppress(ConnectionError):  # The client drops an early request that it no longer needs.
            self.send_response(reply.status)
            for name, value in {"Content-Length": str(len(body)), **reply.headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)
