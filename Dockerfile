ARG BUILD_IMAGE=docker.io/library/eclipse-temurin:25-jdk
ARG RUNTIME_IMAGE=docker.io/library/eclipse-temurin:25-jre

FROM ${BUILD_IMAGE} AS build
WORKDIR /source
COPY mvnw pom.xml ./
COPY .mvn .mvn
COPY examples examples
COPY src/main src/main
RUN --mount=type=cache,target=/root/.m2 ./mvnw -B -q -Dmaven.test.skip=true package
RUN java -Djarmode=tools -jar target/hitbox.jar extract --destination /app
# zstd-jni would unpack its library into the temp folder, which may be read-only or mounted noexec.
RUN folder="linux/$(uname -m | sed s/x86_64/amd64/)" \
 && jar xf /app/lib/zstd-jni-*.jar "$folder" \
 && install -D "$folder"/libzstd-jni-*.so /app/native/libzstd-jni.so

FROM ${RUNTIME_IMAGE}
WORKDIR /app
# The libraries change far less often than the service, so they are a layer of their own.
COPY --from=build /app/lib lib
COPY --from=build /app/native native
COPY deploy/image/ ./
COPY --from=build /app/hitbox.jar ./
# Tomcat makes temporary folders unless it finds public and tomcat.
ENV SERVER_TOMCAT_BASEDIR=/app/tomcat
ARG TRAINING_PORT=8080
RUN mkdir public tomcat && bash train.sh
USER 10001:10001
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s CMD ["bash", "/app/ready.sh"]
ENTRYPOINT ["java", "@/app/jvm.options", "-XX:AOTCache=/app/hitbox.aot", "-jar", "/app/hitbox.jar"]
