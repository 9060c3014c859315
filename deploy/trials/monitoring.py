#!/usr/bin/env python3
"""Prometheus scrapes the service, and has data for every query of the dashboard and the alerts."""

import json
import re
import tempfile
import time
from pathlib import Path

import bodies
import traffic
from harness import DEPLOY, Hitbox, Prometheus, arguments, call, check, finish, together


def queries(server):
    for panel in json.loads((DEPLOY / "grafana/dashboard.json").read_text())["panels"]:
        for target in panel["targets"]:
            yield panel["title"], target["expr"].replace("$__rate_interval", "1m")
    # Without its threshold, a rule has data also while it is not firing; without its fallback, only real data.
    for rule in server.ask("rules")["groups"][0]["rules"]:
        yield rule["name"], re.sub(r" or vector\(0\)| [<>] [\d.]+$", "", rule["query"])


args = arguments(__doc__)
easily_busy = ["--hitbox.admission.large-requests=1", "--hitbox.admission.queue-time=0s"]
with Hitbox(args.jar, args.port, *easily_busy), tempfile.TemporaryDirectory() as temporary:
    with Prometheus(Path(temporary), args.port + 1, "prometheus.yml", "hitbox:8080", f"127.0.0.1:{args.port}") as server:
        for seed in range(3):
            traffic.mixed(args.port, 4, 5, 0.05, seed)
            together(4, lambda _: call(args.port, "/v1/simulation/step", bodies.gas(2_000, steps=500)))
        time.sleep(2)
        for name, query in queries(server):
            series = [one for one in server.ask("query", query=query)["result"] if one["value"][1] != "NaN"]
            check(series, f"{name} has data", f"({len(series)} series)")
finish()
