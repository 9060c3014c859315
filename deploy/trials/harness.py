"""What the trials share: starting the jar and other programs on loopback, calling them, and giving a verdict."""

import argparse
import http.client
import json
import shutil
import subprocess
import sys
import tempfile
import time
import urllib.parse
from collections import namedtuple
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from datasets import write_scenes

DEPLOY = Path(__file__).resolve().parent.parent
Answer = namedtuple("Answer", "status headers body seconds")
KEPT_BYTES = 8 << 20
failures = []


def arguments(description, **defaults):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--jar", default=DEPLOY.parent / "target/hitbox.jar")
    for name, default in {"port": 18080, **defaults}.items():
        parser.add_argument("--" + name.replace("_", "-"), type=type(default), default=default, help=f"default: {default!r}")
    return parser.parse_args()


def call(port, path, body=None, headers=None):
    """Sends the whole body before it reads. A broken connection gives the error's name as the status.
    The seconds are those from the body's end to the answer's start."""
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=120)
    try:
        connection.request("GET" if body is None else "POST", path, body, headers or {})
        sent = time.monotonic()
        response = connection.getresponse()
        seconds = time.monotonic() - sent
        start = response.read(KEPT_BYTES)
        while response.read(KEPT_BYTES):
            pass
        return Answer(response.status, response.headers, start, seconds)
    except (OSError, http.client.HTTPException) as error:
        return Answer(type(error).__name__, {}, b"", 0)
    finally:
        connection.close()


def together(clients, client):
    with ThreadPoolExecutor(clients) as pool:
        return list(pool.map(client, range(clients)))


class Program:
    """A server that runs for the length of a with block, which begins once `ready_path` answers 200."""

    def __init__(self, command, port, ready_path, env=None):
        self.command, self.port, self.ready_path, self.env = command, port, ready_path, env
        self.output = tempfile.TemporaryFile("a+")

    def is_ready(self):
        return call(self.port, self.ready_path).status == 200

    def start(self):
        self.process = subprocess.Popen(self.command, stdout=self.output, stderr=subprocess.STDOUT, env=self.env)
        deadline = time.monotonic() + 180
        while not self.is_ready():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.process.kill()
                sys.exit(f"{self.command[0]} did not start:\n{self.log()}")
            time.sleep(0.1)
        return self

    def stop(self, *_):
        self.process.terminate()
        try:
            self.process.wait(60)
        except subprocess.TimeoutExpired:
            self.process.kill()
            check(False, f"{self.command[0]} exits on SIGTERM")

    def log(self):
        self.output.seek(0)
        return self.output.read()

    __enter__, __exit__ = start, stop


class Hitbox(Program):
    def __init__(self, jar, port, *settings, env=None):
        java = ["java", "-Xmx256m", "-XX:+UseG1GC", "-jar", jar]
        self.scenes = tempfile.TemporaryDirectory()
        scenes = write_scenes(Path(self.scenes.name))
        command = [*java, "--server.address=127.0.0.1", f"--server.port={port}", *scenes, *settings]
        super().__init__(command, port, "/readyz", env)

    def metric(self, prefix):
        lines = call(self.port, "/actuator/prometheus").body.decode().splitlines()
        return sum([float(line.split()[-1]) for line in lines if line.startswith(prefix)] or [float("nan")])

    def check_health(self):
        errors = [line for line in self.log().splitlines() if " ERROR " in line or "OutOfMemoryError" in line]
        check(not errors, "no error in the log", *errors[:5])
        time.sleep(1)
        check(self.metric("hitbox_memory_claimed_bytes") == 0, "all memory is given back")


class Prometheus(Program):
    """Runs a configuration of deploy/prometheus in `folder`, scraping every second, with one text replaced."""

    def __init__(self, folder, port, name, old, new):
        shutil.copy(DEPLOY / "prometheus/alerts.yml", folder)
        (folder / name).write_text((DEPLOY / "prometheus" / name).read_text().replace(old, new).replace("15s", "1s"))
        flags = [f"--config.file={folder / name}", f"--storage.tsdb.path={folder}/series"]
        super().__init__(["prometheus", *flags, f"--web.listen-address=127.0.0.1:{port}"], port, "/-/ready")

    def ask(self, path, **parameters):
        return json.loads(call(self.port, f"/api/v1/{path}?{urllib.parse.urlencode(parameters)}").body)["data"]


def check(holds, claim, *evidence):
    print("ok    " if holds else "FAILED", claim, *evidence, flush=True)
    if not holds:
        failures.append(claim)


def finish():
    sys.exit(f"{len(failures)} checks failed" if failures else 0)
