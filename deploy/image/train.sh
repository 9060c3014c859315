#!/usr/bin/env bash
# Runs the service through a long warm-up, so that the JVM caches its loaded classes and method profiles on exit.
set -eu

export SERVER_ADDRESS=127.0.0.1 SERVER_PORT="${TRAINING_PORT:-8080}"
java @/app/jvm.options -Xmx1g -Xlog:aot=error -XX:AOTCacheOutput=/app/hitbox.aot \
    -jar /app/hitbox.jar --hitbox.warm-up=15s &
service=$!
until bash /app/ready.sh 2>/dev/null; do
    kill -0 "$service"
    sleep 1
done
kill "$service"
wait "$service" || [ $? = 143 ]
test -s /app/hitbox.aot
