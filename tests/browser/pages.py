"""The pages of a built site, and a loopback server that holds one under a sub-path."""

from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

SUB_PATH = "/clubs/rules/"


def every_page(site):
    return sorted(site.rglob("*.html"))


def kind_of(site, page):
    """Pages of one kind come from the same templates. A card is known by its rarest part."""
    path, html = page.relative_to(site), page.read_text(encoding="utf-8")
    if len(path.parts) != 2:
        return "/".join(path.parts[-2:])
    if page.name == "index.html":
        return "game"
    parts = ('class="prose', "<figure", "--adds", "<select")
    return next((part for part in parts if part in html), "card")


def one_of_each_kind(site):
    """The smallest page of each kind."""
    largest_first = sorted(every_page(site), key=lambda page: -page.stat().st_size)
    return sorted({kind_of(site, page): page for page in largest_first}.values())


class _UnderSubPath(SimpleHTTPRequestHandler):
    def send_head(self):
        if not self.path.startswith(SUB_PATH):
            return self.send_error(404)
        self.path = self.path[len(SUB_PATH) - 1 :]
        return super().send_head()

    def send_error(self, code, *_):
        """As a static host does, it answers a wrong address with the site's own page for that."""
        page = Path(self.directory, "404.html")
        body = page.read_bytes() if page.exists() else b"Not found"
        self.send_response(code)
        self.send_header("Content-Type", "text/html")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def served(site):
    """Gives the site's address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_UnderSubPath, directory=site)) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        finally:
            server.shutdown()
