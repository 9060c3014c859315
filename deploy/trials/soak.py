#!/usr/bin/env python3
"""Minutes of good and bad requests on a 256 MB heap give no 500, and the live heap stays flat. Needs jcmd."""

import subprocess
import time
from collections import Counter
from pathlib import Path

import traffic
from datasets import write_scenes
from harness import Hitbox, arguments, check, finish

MAX_GROWTH_MB = 5


def live_megabytes(service):
    time.sleep(1)
    subprocess.run(["jcmd", str(service.process.pid), "GC.run"], check=True, capture_output=True)
    return round(service.metric('jvm_memory_used_bytes{area="heap",id="G1 Old Gen"') / 2**20, 1)


args = arguments(__doc__, minutes=10, clients=4, pause_ms=100)
seen, heap = Counter(), []
with Hitbox(args.jar, args.port) as service:
    for minute in range(args.minutes):
        write_scenes(Path(service.scenes.name), version=minute + 1)
        seen += traffic.mixed(args.port, args.clients, 60, args.pause_ms / 1000, seed=minute)
        heap.append(live_megabytes(service))
        print(f"minute {minute + 1}: {sum(seen.values())} requests, {heap[-1]} MB live", flush=True)
    good, bad = ({status: n for (k, status), n in seen.items() if k == kind} for kind in ("good", "bad"))
    check(set(good) == {200}, "good requests get 200", good)
    check(all(status in range(200, 500) for status in bad), "spoiled ones get an answer or a 4xx", bad)
    check(max(heap) - heap[0] < MAX_GROWTH_MB, f"the live heap grows by less than {MAX_GROWTH_MB} MB", heap)
    check(service.metric('hitbox_scene_shapes{scene="level"}') == 20_000 + args.minutes, "scenes follow their files")
    service.check_health()
finish()
