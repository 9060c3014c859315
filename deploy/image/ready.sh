#!/usr/bin/env bash
# Succeeds if the service is ready. It takes the port and the paths from the environment, as the service does.
# Bash can speak HTTP, and openssl adds TLS, so the image needs no curl.
set -u

if [ "${MANAGEMENT_SERVER_PORT:-${SERVER_PORT:-8080}}" = "${SERVER_PORT:-8080}" ]; then
    port=${SERVER_PORT:-8080}
    context=${SERVER_SERVLET_CONTEXT_PATH:-${SERVER_SERVLET_CONTEXTPATH:-}}
    servlet=${SPRING_MVC_SERVLET_PATH:-}
    path=${context%/}${servlet%/}/readyz
else
    port=$MANAGEMENT_SERVER_PORT
    server=${MANAGEMENT_SERVER_BASE_PATH:-${MANAGEMENT_SERVER_BASEPATH:-}}
    endpoints=${MANAGEMENT_ENDPOINTS_WEB_BASE_PATH:-${MANAGEMENT_ENDPOINTS_WEB_BASEPATH:-/actuator}}
    path=${server%/}${endpoints%/}/health/readiness
fi

request() { printf 'GET %s HTTP/1.0\r\n\r\n' "$path"; }

exec 3<>"/dev/tcp/127.0.0.1/$port" || exit 1
request >&3
read -r _ status _ <&3
# Tomcat answers plain HTTP on a TLS port with a 400.
if [ "$status" = 400 ]; then
    read -r _ status _ < <(request | openssl s_client -quiet -connect "127.0.0.1:$port" 2>/dev/null)
fi
[ "$status" = 200 ]
