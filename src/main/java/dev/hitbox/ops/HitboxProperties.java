package dev.hitbox.ops;

import dev.hitbox.budget.Limits;
import dev.hitbox.io.NamedScene;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;
import org.springframework.util.unit.DataSize;

/**
 * The {@code hitbox.*} settings. An unknown one in an argument or a file stops the start.
 *
 * @param apiKeys the keys that callers may send; with none, the service is open
 * @param warmUp how long the service sends itself requests before it reports ready
 * @param sceneWarmUp how long it then goes on with a named scene, if it has one and warms up at all
 * @param shutdownDelay how long it goes on taking requests after it stops reporting ready
 * @param sceneRefresh how often the files of the scenes are looked at; 0 for never
 */
@ConfigurationProperties(value = "hitbox", ignoreUnknownFields = false)
public record HitboxProperties(
        @DefaultValue RequestLimits limits,
        @DefaultValue Admission admission,
        @DefaultValue List<String> apiKeys,
        @DefaultValue Cors cors,
        @DefaultValue("2s") Duration warmUp,
        @DefaultValue("8s") Duration sceneWarmUp,
        @DefaultValue("0s") Duration shutdownDelay,
        @DefaultValue Map<String, SceneFiles> scenes,
        @DefaultValue("10s") Duration sceneRefresh) {
    public HitboxProperties {
        scenes.forEach((name, scene) -> Assert.isTrue(
                NamedScene.NAME.matcher(name).matches() && !scene.files.isEmpty(),
                "hitbox.scenes." + name + " needs files, and a name of up to 64 letters, digits, - and _"));
    }

    /**
     * A named scene.
     *
     * @param files the paths of what a request would upload
     * @param options the file options and {@code coordinates}, as a query string
     */
    public record SceneFiles(
            @DefaultValue List<String> files,
            @DefaultValue("") String options) {}

    /**
     * What one request may ask for; see {@link Limits}.
     *
     * @param answerSize the bytes of an answer, before compression
     * @param upload how long a request may keep the service waiting for its body, in all
     * @param download how long it may keep the service waiting to hand over the answer, in all
     */
    public record RequestLimits(
            @DefaultValue("256MB") DataSize bodySize,
            @DefaultValue("2000000") int shapes,
            @DefaultValue("200000") int vertices,
            @DefaultValue("32") int nesting,
            @DefaultValue("1000000") int steps,
            @DefaultValue("10000000") int answerItems,
            @DefaultValue("1GB") DataSize answerSize,
            @DefaultValue("30s") Duration work,
            @DefaultValue("30s") Duration upload,
            @DefaultValue("30s") Duration download) {
        public RequestLimits {
            Assert.isTrue(
                    bodySize.toBytes() > 0
                            && shapes > 0
                            && vertices > 0
                            && nesting > 0
                            && steps > 0
                            && answerItems > 0
                            && answerSize.toBytes() > 0,
                    "Every hitbox.limits setting must be above 0");
            Assert.isTrue(
                    work.toMillis() > 0 && upload.toMillis() > 0 && download.toMillis() > 0,
                    "Every hitbox.limits time must be above 0");
        }
    }

    /**
     * What all requests share.
     *
     * @param memory the heap that large requests may take together; by default most of it
     * @param largeRequests how many large requests work at once; by default two a core
     * @param requests how many requests of any size are taken at once: under half of the server's threads
     * @param queueTime how long a large request waits for its turn, or for memory, before a 503
     * @param uploadPause how long a caller may pause in sending before a newcomer can take its slot, if none is free
     * @param downloadPause likewise in reading; longer, since it breaks off an answer
     */
    public record Admission(
            @Nullable DataSize memory,
            @Nullable Integer largeRequests,
            @DefaultValue("128") int requests,
            @DefaultValue("2s") Duration queueTime,
            @DefaultValue("250ms") Duration uploadPause,
            @DefaultValue("2s") Duration downloadPause) {
        public Admission {
            Assert.isTrue(
                    requests > 0
                            && (largeRequests == null || largeRequests > 0)
                            && (memory == null || memory.toBytes() > 0),
                    "Every hitbox.admission count and size must be above 0");
            Assert.isTrue(
                    uploadPause.toMillis() > 0 && downloadPause.toMillis() > 0,
                    "Every hitbox.admission pause must be above 0");
        }
    }

    /** The origins whose pages may call the service, such as {@code https://*.example.com} or {@code *}. */
    public record Cors(@DefaultValue List<String> allowedOrigins) {}

    /** Leaves out the keys. */
    @Override
    public String toString() {
        return "HitboxProperties"
                + List.of(limits, admission, cors, warmUp, sceneWarmUp, shutdownDelay, scenes, sceneRefresh);
    }
}
