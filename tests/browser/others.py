"""Debian's Firefox and WebKit, with as much of Playwright's interface as a Player uses.

Playwright drives only its own builds of them. Both take WebDriver's commands: WebKit over HTTP, and
Firefox over Marionette, which needs no driver.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection

_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
PROGRAMS = {"firefox": ["firefox-esr"], "webkit": ["WebKitWebDriver", "xvfb-run"]}
# Each command's path in WebDriver, and its name in Marionette.
_COMMANDS = {
    "url": "Navigate",
    "back": "Back",
    "execute/sync": "ExecuteScript",
    "element/{id}/click": "ElementClick",
}


def missing(name):
    return [program for program in PROGRAMS[name] if not shutil.which(program)]


class Element:
    def __init__(self, send, reference=None):
        self.send, self.reference = send, reference

    def evaluate(self, function, *more):
        own = "arguments[0] ?? document, ...[...arguments].slice(1)"
        script = f"return ({function})({own})"
        return self.send("execute/sync", script=script, args=[self.reference, *more])

    def query_selector_all(self, selector):
        found = self.evaluate("(node, css) => [...node.querySelectorAll(css)]", selector)
        return [Element(self.send, each) for each in found]

    def query_selector(self, selector):
        return self.query_selector_all(selector)[0]

    def click(self):
        # Clear of the answer, which rides the foot of the screen.
        self.evaluate("node => node.scrollIntoView({block: 'start', behavior: 'instant'})")
        self.send("element/{id}/click", id=self.reference[_ELEMENT])

    def select_option(self, value):
        self.query_selector(f"[value='{value}']").click()


class Tab(Element):
    def goto(self, url):
        self.send("url", url=url)

    def go_back(self):
        self.send("back")


@contextmanager
def _serving(command, port):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, start_new_session=True, **quiet) as process:
        try:
            while process.poll() is None:
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@contextmanager
def firefox(folder):
    port = _free_port()
    # With no DNS it can ask no other host for anything.
    settings = {"marionette.port": port, "network.dns.disabled": True}
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in settings.items())
    (folder / "user.js").write_text("".join(lines))
    command = ["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", folder]
    with _serving(command, port), socket.create_connection(("127.0.0.1", port), 120) as line:
        stream = line.makefile("rb")

        def receive():
            return json.loads(stream.read(int(b"".join(iter(lambda: stream.read(1), b":")))))

        def send(path, **parameters):
            message = json.dumps([0, 1, f"WebDriver:{_COMMANDS.get(path, path)}", parameters])
            line.sendall(f"{len(message)}:{message}".encode())
            _, _, error, result = receive()
            assert not error, error
            return result.get("value")

        receive()
        send("NewSession")
        yield Tab(send)
        stream.close()


@contextmanager
def webkit(folder):
    port = _free_port()
    command = ["xvfb-run", "-a", "env", f"HOME={folder}", "WebKitWebDriver", f"--port={port}"]
    with _serving(command, port), closing(HTTPConnection("127.0.0.1", port, 120)) as line:

        def post(path, parameters):
            line.request("POST", path, json.dumps(parameters))
            with line.getresponse() as response:
                answer = json.load(response)["value"]
                assert response.status == 200, answer
                return answer

        session = post("/session", {"capabilities": {}})["sessionId"]
        yield Tab(lambda path, **own: post(f"/session/{session}/{path.format(**own)}", own))
