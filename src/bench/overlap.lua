-- Posts the README's two boxes, and ends with a line of: requests a second, p99 in microseconds, failures.
wrk.method = "POST"
wrk.headers["Content-Type"] = "application/json"
wrk.body = io.open("examples/overlap/two-boxes.json"):read("*a")

function done(summary, latency)
  local errors = summary.errors
  local failures = errors.status + errors.connect + errors.read + errors.write + errors.timeout
  print(string.format("%f %d %d", summary.requests / summary.duration * 1e6, latency:percentile(99), failures))
end
