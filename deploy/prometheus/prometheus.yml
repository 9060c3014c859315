global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: hitbox
    metrics_path: /actuator/prometheus
    static_configs:
      - targets: ["hitbox:8080"]
