"""A page to type into, served to this computer only."""

import threading
import warnings
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qsl

from markupsafe import Markup

from antecede.api.resolver import Resolver
from antecede.choices import INTEGRATIONS
from antecede.classifiers.systems import SYSTEMS
from antecede.corpus.errors import AntecedeError, InputWarning, UsageError, check_choice
from antecede.resolver.model import Model
from antecede.resolver.options import Options, StandIn
from antecede.viewer.page import TEMPLATES, section_of

LONGEST_TEXT = 20_000
_LARGEST_REQUEST = 200_000
_EXAMPLE = (
    "It was snowing when Maria reached the farm. She met Tom in a barn. The barn was cold, so "
    "they went inside."
)
_CHOICES = {
    "integration": INTEGRATIONS,
    "expletive": ("learned", "lappin-leass", "off"),
    "discourse-new": ("learned", "vieira-poesio", "same-head", "off"),
}
_SLIDERS = {
    "link": "link a noun phrase",
    "definite_link": "post-filter: link a phrase with the",
    "noun_link": "link two different nouns",
    "pronoun_link": "link a pronoun",
    "speaker_link": "link I, we or you",
    "expletive": "call it expletive",
    "discourse_new": "post-filter: call it new",
    "definite_new": "post-filter: call a phrase with the new",
    "pre_filter": "pre-filter: call it new",
    "split": "call a plural split",
}


class Classroom(ThreadingHTTPServer):
    def __init__(self, port: int, model: Model, parser: str) -> None:
        self.model, self.parser, self.busy = model, parser, threading.Lock()
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except OSError as error:
            raise AntecedeError(
                f"port {port}: {error.strerror}. Choose another with --port."
            ) from None

    def page(self, form: dict[str, str]) -> tuple[HTTPStatus, str]:
        status, section, text = HTTPStatus.OK, "", form.get("text", _EXAMPLE)
        choices = {name: form.get(name, options[0]) for name, options in _CHOICES.items()}
        sliders = {
            name: form.get(f"{name}-threshold", getattr(self.model.thresholds, name))
            for name in _SLIDERS
        }
        # One text at a time: neither the parser nor the record of warnings can be shared.
        with self.busy, warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", InputWarning)
            try:
                result = self._resolver(text, choices, sliders).resolve(text)
                section = section_of(result.document, result.resolution)
                messages = [str(w.message) for w in caught if w.category is InputWarning]
            except AntecedeError as error:
                status, messages = HTTPStatus.BAD_REQUEST, [str(error)]
        controls = {
            "options": _CHOICES,
            "choices": choices,
            "labels": _SLIDERS,
            "sliders": sliders,
            "longest": LONGEST_TEXT,
        }
        return status, TEMPLATES.get_template("classroom.html").render(
            text=text, messages=messages, section=Markup(section), **controls
        )

    def _resolver(self, text: str, choices: dict[str, str], sliders: dict[str, Any]) -> Resolver:
        if len(text) > LONGEST_TEXT:
            raise UsageError(
                f"the limit here is {LONGEST_TEXT:,} characters. For more, use `antecede resolve "
                "--to html`."
            )
        for name, value in choices.items():
            check_choice(value, _CHOICES[name], f"choice for {name}")
        try:
            thresholds = {name: float(value) for name, value in sliders.items()}
        except ValueError:
            raise UsageError("a threshold is no number. Give a probability.") from None
        stand_ins = {
            name: _stand_in(value)
            for name, value in choices.items()
            if name != "integration" and value != "learned"
        }
        options = Options(choices["integration"], stand_ins=stand_ins)
        return Resolver(self.model.with_thresholds(**thresholds), self.parser, options)


def _stand_in(name: str) -> StandIn:
    rule = None if name == "off" else SYSTEMS[name].rule
    return lambda mentions: [bool(rule and rule(mention)) for mention in mentions]


class _Handler(BaseHTTPRequestHandler):
    server: Classroom
    timeout = 30

    def do_GET(self) -> None:
        if self._is_for_us():
            self._answer({})

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if not self._is_for_us():
            return
        if not length.isdecimal():
            self.send_error(HTTPStatus.LENGTH_REQUIRED)
        elif len(length) > 9 or int(length) > _LARGEST_REQUEST:
            self.send_error(
                HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
                explain=f"Send at most {LONGEST_TEXT:,} characters",
            )
        else:
            body = self.rfile.read(int(length)).decode(errors="replace")
            self._answer(dict(parse_qsl(body, keep_blank_values=True)))

    def _is_for_us(self) -> bool:
        """Another site's page may not use this server, even under a name that leads here."""
        host = self.headers.get("Host", "")
        is_local = host.partition(":")[0] in ("127.0.0.1", "localhost")
        if not is_local or self.headers.get("Origin") not in (None, f"http://{host}"):
            remedy = "Open this page as 127.0.0.1 or localhost"
            self.send_error(HTTPStatus.FORBIDDEN, explain=remedy)
        elif self.path.partition("?")[0] != "/":
            self.send_error(HTTPStatus.NOT_FOUND)
        else:
            return True
        return False

    def _answer(self, form: dict[str, str]) -> None:
        status, page = self.server.page(form)
        self.send_response(status)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(body := page.encode(errors="replace"))))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """A line for each request would bury the address."""
