"""The real command and the real server, as subprocesses."""

import json
import os
import subprocess
import tempfile
import time
from functools import cached_property
from pathlib import Path

import httpx2

from bench.postgres import free_port
from bench.servers import SIGNALBOX
from tests.forking import Forked


def eventually(look, seconds=30):
    """The first true result of `look`."""
    deadline = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < deadline, f"Not true within {seconds} s."
        time.sleep(0.1)
    return found


class Server:
    def __init__(self, home, *flags, env=None, command=None, serve=None):
        """With a `command`, each process starts from nothing, and can be sent signals."""
        self._forks, command = command is None and serve is None, command or SIGNALBOX
        self.home, self.command, self.port = home, command, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = os.environ | {"SIGNALBOX_HOME": str(home)} | (env or {})
        self.log = home.parent / f"server-{self.port}.log"
        self._serve = [*(serve or [*command, "serve", *flags, "--port"]), str(self.port)]

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        print(self.log.read_text())

    def start(self):
        with self.log.open("a") as log:
            if self._forks:
                streams = (Path(os.devnull), self.log, self.log)
                self.process = Forked(self._serve[1:], self.env, self.home.parent, streams)
            else:
                self.process = subprocess.Popen(
                    self._serve, env=self.env, stdout=log, stderr=log, cwd=self.home.parent
                )
        try:
            eventually(self._healthy, 180)
        except BaseException:
            self.kill()
            raise

    def _healthy(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            return httpx2.get(f"{self.url}/api/health", trust_env=False).status_code == 200
        except httpx2.TransportError:
            return False

    def kill(self):
        self.process.kill()
        self.process.wait()

    def run(self, *arguments, stdin=""):
        command = [*self.command, *map(str, arguments)]
        if self._forks:
            with tempfile.TemporaryDirectory() as folder:
                given, *written = streams = [Path(folder, name) for name in ("in", "out", "err")]
                given.write_text(stdin)
                code = Forked(command[1:], self.env, self.home.parent, streams).wait()
                return subprocess.CompletedProcess(command, code, *map(Path.read_text, written))
        return subprocess.run(
            command, env=self.env, cwd=self.home.parent, input=stdin, text=True, capture_output=True
        )

    def cli(self, *arguments, stdin=""):
        done = self.run(*arguments, "--json", stdin=stdin)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def client(self, key=None):
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        return httpx2.Client(
            base_url=f"{self.url}/api/v1",
            headers=headers | {"Connection": "close"},
            timeout=60,
            trust_env=False,
        )

    @cached_property
    def api(self):
        return self.client(self.cli("key", "create", "tests", "--role", "admin")["key"])

    def say(self, conversation, text, client="acme", **more):
        body = {"conversation_id": conversation, "text": text, **more}
        response = self.api.post(f"/clients/{client}/messages", json=body)
        assert response.status_code == 200, response.text
        return response.json()

    def transcript(self, conversation, client="acme"):
        found = self.api.get(f"/clients/{client}/conversations/{conversation}").json()
        return [(message["role"], message["text"]) for message in found["messages"]]
