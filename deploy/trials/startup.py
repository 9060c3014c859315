#!/usr/bin/env python3
"""Time until ready, and for the first request, with and without the image's AOT cache and warm-up. Needs JDK 25."""

import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import bodies
from harness import DEPLOY, Program, arguments, call, check, finish

FIRST = bodies.encode(shapes=bodies.boxes(1000))


def service(jar, port, options, warm_up):
    java = ["java", "-Xmx1g", f"@{DEPLOY}/image/jvm.options", *options, "-jar", jar]
    settings = ["--server.address=127.0.0.1", f"--server.port={port}", f"--hitbox.warm-up={warm_up}"]
    return Program(java + settings, port, "/actuator/health/readiness")


def measure(program):
    launched = time.monotonic()
    with program:
        ready = time.monotonic()
        status = call(program.port, "/v1/pairs", FIRST).status
        return status, ready - launched, time.monotonic() - ready


def main():
    given = arguments(__doc__, rounds=5)
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["java", "-Djarmode=tools", "-jar", given.jar, "extract", "--destination", folder], check=True)
        jar = Path(folder, Path(given.jar).name)
        with service(jar, given.port, [f"-XX:AOTCacheOutput={folder}/hitbox.aot"], "15s"):
            pass
        cache = [f"-XX:AOTCache={folder}/hitbox.aot", "-XX:AOTMode=on"]
        ways = {"neither": ([], "0s"), "cache": (cache, "0s"), "warm-up": ([], "2s"), "both": (cache, "2s")}
        runs = {name: [] for name in ways}
        for _ in range(given.rounds):
            for name, way in ways.items():
                runs[name].append(measure(service(jar, given.port, *way)))
    for name, results in runs.items():
        statuses, ready, first = zip(*results)
        medians = f"ready in {statistics.median(ready):.1f} s, first request {1000 * statistics.median(first):.0f} ms"
        check(set(statuses) == {200}, f"{name}:", medians)
    finish()


if __name__ == "__main__":
    main()
