# docker compose -f deploy/compose.yaml up: Hitbox on 8080, Prometheus on 9090 and Grafana on 3000, on loopback only.
name: hitbox

services:
  hitbox:
    build: ..
    image: hitbox:2.0.0
    ports: ["127.0.0.1:8080:8080"]
    environment:
      HITBOX_SCENES_ZONES_FILES: /scenes/zones.geojson
      HITBOX_SCENES_ZONES_OPTIONS: idColumn=name&coordinates=lonlat
    # The folder is mounted, not the file, so that a file that is renamed into place is seen.
    volumes:
      - ./scenes:/scenes:ro
    mem_limit: 1536m
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 45s

  prometheus:
    image: docker.io/prom/prometheus:v3.5.0
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./prometheus:/etc/prometheus:ro

  grafana:
    image: docker.io/grafana/grafana:12.1.0
    ports: ["127.0.0.1:3000:3000"]
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/hitbox/dashboard.json
    volumes:
      - ./grafana/datasource.yaml:/etc/grafana/provisioning/datasources/hitbox.yaml:ro
      - ./grafana/provider.yaml:/etc/grafana/provisioning/dashboards/hitbox.yaml:ro
      - ./grafana/dashboard.json:/etc/hitbox/dashboard.json:ro
