groups:
  - name: hitbox
    rules:
      - alert: HitboxDown
        expr: (sum(up{job="hitbox"}) or vector(0)) < 1
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No replica answers Prometheus.

      # Every 500 logs an error. This counter starts at 0, so unlike a count by status it shows the first one too.
      - alert: HitboxFault
        expr: increase(logback_events_total{job="hitbox", level="error"}[10m]) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} logged an error. Its log has the request's id and the stack trace."

      - alert: HitboxOverloaded
        expr: >
          sum(rate(http_server_requests_seconds_count{job="hitbox", uri=~"/v1/.*", status="503"}[5m]))
          / sum(rate(http_server_requests_seconds_count{job="hitbox", uri=~"/v1/.*"}[5m])) > 0.05
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of requests are refused as busy. Add replicas."

      - alert: HitboxSlow
        expr: >
          histogram_quantile(0.99,
          sum by (le) (rate(http_server_requests_seconds_bucket{job="hitbox", uri="/v1/overlap"}[5m]))) > 0.1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "One small request in a hundred takes over {{ $value | humanizeDuration }}. Add cores or replicas."

      - alert: HitboxMemoryTight
        expr: avg_over_time(hitbox_memory_claimed_bytes{job="hitbox"}[10m]) / hitbox_memory_limit_bytes > 0.8
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Requests on {{ $labels.instance }} hold nearly all the memory that they may. Give it more."

      - alert: HitboxSceneStale
        expr: hitbox_scene_stale{job="hitbox"} == 1
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} still answers from an old version of the scene {{ $labels.scene }}. Its log says why."
