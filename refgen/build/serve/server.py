"""The preview's web server. It alone adds the reload script and the list of problems."""

import re
import sys
from collections.abc import Callable
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from refgen.build.faults import problems_html
from refgen.build.serve.preview import Preview
from refgen.output import paths
from refgen.output.kinds import media_type
from refgen.output.manifest import read_manifest
from refgen.problems import Problems

WAIT = "/.refgen/wait/"
_LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1)(:\d+)?")
_SCRIPT = """<script>
(async () => {
  for (;;) {
    try {
      // A browser has few connections to one server, so a hidden tab does not hold one.
      if (document.hidden) throw null;
      const reply = await fetch("%(wait)s%(version)d");
      if (await reply.text() != "%(version)d") return location.reload();
    } catch { await new Promise((wake) => setTimeout(wake, 500)); }
  }
})();
</script>"""
_PANEL = (
    '<div role="alert" style="position:fixed;inset:auto 0 0;z-index:9;max-height:45vh;'
    'padding:0.5em 1em;overflow:auto;color:#fff;background:%s">%s</div>'
)


class Server(ThreadingHTTPServer):
    def __init__(
        self, port: int, preview: Preview, out: Path, is_building: Callable[[str], bool]
    ) -> None:
        # Elsewhere this lets a port be used again at once. On Windows it lets two servers share it.
        self.allow_reuse_address = sys.platform != "win32"
        super().__init__(("127.0.0.1", port), _Handler)
        self.preview, self.out, self.is_building = preview, out, is_building
        # The games whose files were asked for too early. Their pages reload when they are built.
        self.awaited: set[str] = set()

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)

    def built_file(self, path: str) -> bytes | None:
        with Problems():
            manifest = read_manifest(self.out)
            if manifest and path in manifest.files and (self.out / path).is_file():
                return (self.out / path).read_bytes()
        return None


class _Handler(BaseHTTPRequestHandler):
    server: Server

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def do_GET(self) -> None:
        server, address = self.server, self.path.partition("?")[0]
        # Another site could point its own name at this machine, and so read unpublished rules.
        if not _LOOPBACK.fullmatch(self.headers.get("Host", "")):
            return self._send(HTTPStatus.FORBIDDEN, "text/plain", b"Open this as localhost.")
        if seen := re.fullmatch(re.escape(WAIT) + "([0-9]{1,9})", address):
            version = server.preview.wait(int(seen[1]), 10)
            return self._send(HTTPStatus.OK, "text/plain", str(version).encode())
        version = server.preview.version
        path = unquote(address).lstrip("/") + ("index.html" if address.endswith("/") else "")
        game, data = server.preview.root_of(path.partition("/")[0]), server.preview.file(path)
        data = server.preview.side(path) if data is None else data
        if data is None and server.preview.has_game(path):
            return self._send(HTTPStatus.FOUND, "text/plain", b"", Location=f"/{quote(path)}/")
        if data is None and server.is_building(game):
            server.awaited.add(game)
            page = (
                b"<!doctype html><title>Building</title><p>This is being built. It opens by itself."
            )
            return self._page(HTTPStatus.SERVICE_UNAVAILABLE, page, version)
        if data is None and (data := server.built_file(path)) is None:
            missing = server.preview.file(paths.NOT_FOUND) or b""
            return self._page(HTTPStatus.NOT_FOUND, missing, version)
        if path.endswith(".html"):
            return self._page(HTTPStatus.OK, data, version)
        return self._send(HTTPStatus.OK, media_type(path), data)

    def _page(self, status: HTTPStatus, html: bytes, version: int) -> None:
        script = _SCRIPT % {"wait": WAIT, "version": version}
        added = _panel(self.server.preview) + script
        self._send(status, "text/html; charset=utf-8", html + added.encode())

    def _send(self, status: HTTPStatus, kind: str, data: bytes, **more: str) -> None:
        self.send_response(status)
        headers = {"Content-Type": kind, "Content-Length": len(data), "Cache-Control": "no-store"}
        for name, value in (headers | more).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)


def _panel(preview: Preview) -> str:
    if not (problems := preview.problems()):
        return ""
    colour = "#8b1d1d" if any(problem.severity == "error" for problem in problems) else "#6b4e00"
    return _PANEL % (colour, problems_html(problems, preview.failed_sheets(), "/"))
