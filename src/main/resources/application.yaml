spring:
  application.name: hitbox
  main.banner-mode: "off"
  # Every error is a problem document, so there is no /error page.
  autoconfigure.exclude: org.springframework.boot.webmvc.autoconfigure.error.ErrorMvcAutoConfiguration
  # Four fifths of this outlast hitbox.limits.work.
  lifecycle.timeout-per-shutdown-phase: 40s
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
    # The longest that a caller may neither send nor read in the middle of a request.
    connection-timeout: 10s
    # Longer than the 60 s of most load balancers, so that they close first.
    keep-alive-timeout: 75s
    max-keep-alive-requests: -1
    # hitbox.admission.requests at work, as many again discarding refused bodies, and some to spare for probes.
    threads.max: 300
    accept-count: 1024

logging:
  pattern.correlation: "%replace([%X{requestId}] ){'^\\[\\] $', ''}"
  # These would log the text of a malformed header or cookie, which may hold a key.
  level.org.apache.coyote.http11.Http11Processor: warn
  level.org.apache.tomcat.util.http.parser.Cookie: warn
  # It would log a caller's path.
  level.org.springframework.web.servlet.resource.ResourceHandlerUtils: error

management:
  endpoints.web.exposure.include: health,info,prometheus
  endpoint.health.probes.enabled: true
  # /livez and /readyz stay on the main port when health has a port of its own.
  endpoint.health.probes.add-additional-paths: true
  # Nothing is written to disk, and a read-only one may report no free space.
  health.diskspace.enabled: false
  metrics.distribution.slo:
    # Most answers take less than the 1 ms at which the default buckets start.
    http.server.requests: 50us,100us,200us,500us,1ms,2ms,5ms,10ms,20ms,50ms,100ms,200ms,500ms,1s,2s,5s,10s,30s

springdoc:
  # openapi.yaml is the whole description; the controllers' signatures would add nothing true.
  paths-to-exclude: /**
  api-docs.enabled: true
  api-docs.version: openapi_3_0
  writer-with-default-pretty-printer: true
  swagger-ui:
    enabled: true
    try-it-out-enabled: true
    default-model-expand-depth: 2
    display-request-duration: true
    document-title: Hitbox API
