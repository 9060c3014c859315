spring:
  application.name: hitbox
  main.banner-mode: "off"
  # Bodies are streamed by the service itself, so that every kind meets the same limits.
  servlet.multipart.enabled: false
  servlet.encoding.enabled: false
  mvc.formcontent.filter.enabled: false
  mvc.servlet.load-on-startup: 1
  mvc.publish-request-handled-events: false

server:
  compression:
    enabled: true
    mime-types: application/json,application/x-ndjson,text/csv,image/svg+xml,text/html,text/css,text/javascript
  tomcat:
    # A client that sends its whole body before it reads, as Python's do, hears an early refusal only if the rest is taken.
    max-swallow-size: 300MB
    max-keep-alive-requests: -1

management:
  endpoints.web.exposure.include: health,info,prometheus
  endpoint.health.probes.enabled: true
  metrics.distribution.slo:
    # Most answers take less than the 1 ms at which the default buckets start.
    http.server.requests: 50us,100us,200us,500us,1ms,2ms,5ms,10ms,20ms,50ms,100ms,200ms,500ms,1s,2s,5s,10s,30s

springdoc:
  # openapi.yaml is the whole description; the controllers' signatures would add nothing true.
  paths-to-exclude: /**
  api-docs.version: openapi_3_0
  writer-with-default-pretty-printer: true
  swagger-ui:
    try-it-out-enabled: true
    display-request-duration: true
    document-title: Hitbox API
