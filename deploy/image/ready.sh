#!/usr/bin/env bash
# Succeeds if the service is ready. Bash can speak HTTP, so the image needs no curl.
set -eu

exec 3<>"/dev/tcp/127.0.0.1/${MANAGEMENT_SERVER_PORT:-${SERVER_PORT:-8080}}"
printf 'GET /actuator/health/readiness HTTP/1.0\r\n\r\n' >&3
read -r _ status _ <&3
[ "$status" = 200 ]
