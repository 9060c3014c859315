package dev.hitbox.service;

import static dev.hitbox.budget.RecordingResources.POOLED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.budget.RecordingResources;
import dev.hitbox.budget.RequestContext;
import dev.hitbox.error.Warnings;
import dev.hitbox.io.registry.Route;
import dev.hitbox.io.registry.Routes;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds every route to giving back its working memory. The inputs are large and the answers small. */
class ClaimsTest {
    private static final GeometryService GEOMETRY = new GeometryService();
    private static final SimulationService SIMULATIONS = new SimulationService();

    private static final String ROW = list(5000, ClaimsTest::box);
    private static final String BALL = "{'type':'circle','x':1,'y':3,'radius':0.5}";
    private static final String SAW = "{'type':'polygon','points':"
            + list(2000, i -> i < 1998 ? "[" + i + "," + (1 + i % 2) + "]" : i == 1998 ? "[1997,0]" : "[0,0]") + "}";
    private static final String WORLD =
            "'gravity':[0,-9],'steps':9,'obstacles':" + ROW + ",'bodies':[{'shape':" + BALL + "}]";

    record Job<Q, R>(Route<Q, R> route, String members, BiFunction<Q, RequestContext, R> work) {
        Q read(RequestContext context) {
            var input = route.newInput(context);
            byte[] body = ("{" + members + "}").replace('\'', '"').getBytes(UTF_8);
            input.setJson(input.open("", null, new ByteArrayInputStream(body), null));
            return route.read(input);
        }

        void run(Q query, RequestContext context) {
            assertThat(work.apply(query, context)).isNotNull();
        }

        @Override
        public String toString() {
            return route.path() + " " + members.substring(0, 24);
        }
    }

    static List<Job<?, ?>> jobs() {
        String pair = "'a':" + SAW + ",'b':" + BALL;
        return List.of(
                new Job<>(Routes.OVERLAP, pair, GEOMETRY::overlap),
                new Job<>(Routes.OVERLAP_BATCH, "'pairs':[{" + pair + "}]", GEOMETRY::overlap),
                new Job<>(Routes.PAIRS, "'shapes':" + ROW, GEOMETRY::pairs),
                new Job<>(Routes.PAIRS, "'broadPhase':'grid','shapes':" + ROW, GEOMETRY::pairs),
                new Job<>(Routes.PAIRS, "'fields':'region','shapes':[" + SAW + "," + box(0) + "]", GEOMETRY::pairs),
                new Job<>(Routes.PAIRS, "'match':'greedy','shapes':[" + box(0) + "],'against':" + ROW, GEOMETRY::pairs),
                new Job<>(Routes.SUPPRESS, "'minIou':0.5,'shapes':" + list(3000, ClaimsTest::box), GEOMETRY::suppress),
                new Job<>(Routes.SEPARATE, "'shapes':[" + box(0) + "],'obstacles':" + ROW, GEOMETRY::separate),
                new Job<>(
                        Routes.RAYCAST,
                        "'rays':[{'origin':[1,9],'direction':[0,-1]}],'shapes':" + ROW,
                        GEOMETRY::raycast),
                new Job<>(Routes.NEAREST, "'queries':[{'shape':" + SAW + "}],'shapes':" + ROW, GEOMETRY::nearest),
                new Job<>(
                        Routes.MOVE, "'moves':[{'shape':" + BALL + ",'delta':[5,-5]}],'shapes':" + ROW, GEOMETRY::move),
                new Job<>(
                        Routes.PATHS,
                        "'movers':[{'shape':" + SAW
                                + ",'path':[{'time':0,'x':0,'y':90},{'time':1,'x':0,'y':50}]}],'obstacles':" + ROW,
                        GEOMETRY::paths),
                new Job<>(Routes.STEP, "'solver':'discrete'," + WORLD, SIMULATIONS::run),
                new Job<>(Routes.STEP, "'solver':'continuous'," + WORLD, SIMULATIONS::run),
                new Job<>(Routes.STEP, "'solver':'rigid'," + WORLD, SIMULATIONS::run),
                new Job<>(Routes.STEP_BATCH, "'variants':[{'body':0,'velocity':[1,0]}]," + WORLD, SIMULATIONS::run));
    }

    @Test
    void everyRouteThatComputesHasAJob() {
        assertThat(Routes.ALL)
                .filteredOn(route -> jobs().stream().noneMatch(job -> job.route == route))
                .containsExactly(Routes.IMPORT);
    }

    /** The first run may build the index that a scene keeps. */
    @ParameterizedTest
    @MethodSource("jobs")
    <Q, R> void aRunLeavesNothingClaimedButItsAnswer(Job<Q, R> job) {
        var resources = new RecordingResources(1);
        var context = new RequestContext(resources.budget(), new Warnings());
        Q query = job.read(context);
        job.run(query, context);
        long held = resources.held();
        job.run(query, context);

        assertThat(resources.peak()).isGreaterThan(4 * POOLED);
        assertThat(resources.held()).isBetween(held - POOLED, held + 2 * POOLED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"discrete", "continuous", "rigid"})
    void aBatchKeepsNothingOfAVariantButItsResult(String solver) {
        assertThat(peakOfBatch(solver, 30)).isLessThan(peakOfBatch(solver, 1) + 2 * POOLED);
    }

    private static long peakOfBatch(String solver, int variants) {
        String crowd = "'solver':'" + solver + "','bodies':"
                + list(500, i -> "{'shape':{'type':'circle','x':" + 2 * i + ",'y':0,'radius':1}}");
        var job = new Job<>(
                Routes.STEP_BATCH,
                crowd + ",'variants':" + list(variants, i -> "{'body':0,'velocity':[1,0]}"),
                SIMULATIONS::track);
        var resources = new RecordingResources(0);
        var context = new RequestContext(resources.budget(), new Warnings());
        job.run(job.read(context), context);
        return resources.peak();
    }

    private static String box(int i) {
        return "{'type':'aabb','x':" + 3 * i + ",'y':0,'width':2,'height':1}";
    }

    private static String list(int count, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(",", "[", "]"));
    }
}
