# promtool test rules alerts.test.yml
rule_files:
  - alerts.yml

tests:
  - name: down only once the last replica is
    interval: 1m
    input_series:
      - series: 'up{job="hitbox", instance="a"}'
        values: 1 0x20
      - series: 'up{job="hitbox", instance="b"}'
        values: 1x9 0x10
    alert_rule_test:
      - {alertname: HitboxDown, eval_time: 11m, exp_alerts: []}
      - alertname: HitboxDown
        eval_time: 13m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No replica answers Prometheus.

  - name: down when there is no replica to scrape
    interval: 1m
    input_series:
      - series: 'up{job="other"}'
        values: 1x10
    alert_rule_test:
      - alertname: HitboxDown
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No replica answers Prometheus.

  - name: the first error is a fault, for ten minutes
    interval: 1m
    input_series:
      - series: 'logback_events_total{job="hitbox", instance="a", level="error"}'
        values: 0x4 1x20
      - series: 'logback_events_total{job="hitbox", instance="a", level="info"}'
        values: 0+5x25
    alert_rule_test:
      - {alertname: HitboxFault, eval_time: 4m, exp_alerts: []}
      - alertname: HitboxFault
        eval_time: 6m
        exp_alerts:
          - exp_labels: {severity: warning, job: hitbox, instance: a, level: error}
            exp_annotations:
              summary: a logged an error. Its log has the request's id and the stack trace.
      - {alertname: HitboxFault, eval_time: 20m, exp_alerts: []}

  - name: overloaded by refused queries, not by failed probes
    interval: 1m
    input_series:
      - series: 'http_server_requests_seconds_count{job="hitbox", uri="/v1/pairs", status="200"}'
        values: 0+90x40
      - series: 'http_server_requests_seconds_count{job="hitbox", uri="/v1/pairs", status="503"}'
        values: 0+1x20 30+10x20
      - series: 'http_server_requests_seconds_count{job="hitbox", uri="/readyz", status="503"}'
        values: 0+50x40
    alert_rule_test:
      - {alertname: HitboxOverloaded, eval_time: 20m, exp_alerts: []}
      - alertname: HitboxOverloaded
        eval_time: 40m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: 10% of requests are refused as busy. Add replicas.

  - name: slow once over one small request in a hundred is
    interval: 1m
    input_series:
      - series: 'http_server_requests_seconds_bucket{job="hitbox", uri="/v1/overlap", le="0.1"}'
        values: 0+100x20 2098+98x20
      - series: 'http_server_requests_seconds_bucket{job="hitbox", uri="/v1/overlap", le="0.2"}'
        values: 0+100x41
      - series: 'http_server_requests_seconds_bucket{job="hitbox", uri="/v1/overlap", le="+Inf"}'
        values: 0+100x41
    alert_rule_test:
      - {alertname: HitboxSlow, eval_time: 20m, exp_alerts: []}
      - alertname: HitboxSlow
        eval_time: 40m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: One small request in a hundred takes over 150ms. Add cores or replicas.

  - name: memory is tight when it stays full, not at a peak
    interval: 1m
    input_series:
      - series: 'hitbox_memory_claimed_bytes{job="hitbox", instance="a"}'
        values: 90x30
      - series: 'hitbox_memory_claimed_bytes{job="hitbox", instance="b"}'
        values: 0x17 100x2 0x10
      - series: 'hitbox_memory_limit_bytes{job="hitbox", instance="a"}'
        values: 100x30
      - series: 'hitbox_memory_limit_bytes{job="hitbox", instance="b"}'
        values: 100x30
    alert_rule_test:
      - alertname: HitboxMemoryTight
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, job: hitbox, instance: a}
            exp_annotations:
              summary: Requests on a hold nearly all the memory that they may. Give it more.

  - name: a scene is stale while its files stay refused, not when they were mended at once
    interval: 1m
    input_series:
      - series: 'hitbox_scene_stale{job="hitbox", instance="a", scene="zones"}'
        values: 0x4 1x10
      - series: 'hitbox_scene_stale{job="hitbox", instance="a", scene="level"}'
        values: 0x8 1 1 0x5
    alert_rule_test:
      - alertname: HitboxSceneStale
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: warning, job: hitbox, instance: a, scene: zones}
            exp_annotations:
              summary: a still answers from an old version of the scene zones. Its log says why.
