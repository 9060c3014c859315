#!/usr/bin/env python3
"""Prometheus scrapes the service, accepts the rules, and has data for every query of the dashboard and the alerts."""

import json
import re
import shutil
import subprocess
import tempfile
import time
import urllib.parse
from pathlib import Path

import bodies
import traffic
from harness import DEPLOY, Hitbox, Program, arguments, call, check, finish, together


def prometheus(folder, target, port):
    shutil.copy(DEPLOY / "prometheus/alerts.yml", folder)
    config = (DEPLOY / "prometheus/prometheus.yml").read_text()
    (folder / "prometheus.yml").write_text(config.replace("hitbox:8080", f"127.0.0.1:{target}").replace("15s", "1s"))
    flags = [f"--config.file={folder}/prometheus.yml", f"--storage.tsdb.path={folder}/data"]
    return Program(["prometheus", *flags, f"--web.listen-address=127.0.0.1:{port}"], port, "/-/ready")


def ask(port, path, **parameters):
    return json.loads(call(port, f"/api/v1/{path}?{urllib.parse.urlencode(parameters)}").body)["data"]


def queries(port):
    for panel in json.loads((DEPLOY / "grafana/dashboard.json").read_text())["panels"]:
        for target in panel["targets"]:
            yield panel["title"], target["expr"].replace("$__rate_interval", "1m")
    # Without its threshold, a rule has data also while it is not firing; without its fallback, only real data.
    for rule in ask(port, "rules")["groups"][0]["rules"]:
        yield rule["name"], re.sub(r" or vector\(0\)| [<>] [\d.]+$", "", rule["query"])


args = arguments(__doc__)
verdict = subprocess.run(["promtool", "check", "config", DEPLOY / "prometheus/prometheus.yml"])
check(verdict.returncode == 0, "promtool accepts the configuration and the rules")
easily_busy = ["--hitbox.admission.large-requests=1", "--hitbox.admission.queue-time=0s"]
with Hitbox(args.jar, args.port, *easily_busy), tempfile.TemporaryDirectory() as temporary:
    with prometheus(Path(temporary), args.port, args.port + 1) as server:
        for seed in range(3):
            traffic.mixed(args.port, 4, 5, 0.05, seed)
            together(4, lambda _: call(args.port, "/v1/simulation/step", bodies.gas(2_000, steps=500)))
        time.sleep(2)
        for name, query in queries(server.port):
            series = [one for one in ask(server.port, "query", query=query)["result"] if one["value"][1] != "NaN"]
            check(series, f"{name} has data", f"({len(series)} series)")
finish()
