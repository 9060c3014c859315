package dev.hitbox.io.registry;

import dev.hitbox.io.RequestInput;
import dev.hitbox.io.json.JsonRequest;
import dev.hitbox.io.json.route.MoveJson;
import dev.hitbox.io.json.route.NearestJson;
import dev.hitbox.io.json.route.OverlapJson;
import dev.hitbox.io.json.route.PairsJson;
import dev.hitbox.io.json.route.PathsJson;
import dev.hitbox.io.json.route.RaycastJson;
import dev.hitbox.io.json.route.ScenesJson;
import dev.hitbox.io.json.route.SeparateJson;
import dev.hitbox.io.json.route.SimulationReader;
import dev.hitbox.io.json.route.SimulationWriter;
import dev.hitbox.io.json.route.SuppressJson;
import dev.hitbox.io.svg.PairsPicture;
import dev.hitbox.io.svg.PathsPicture;
import dev.hitbox.io.svg.Pictures;
import dev.hitbox.io.svg.RenderContext;
import dev.hitbox.io.svg.simulation.BatchPicture;
import dev.hitbox.io.svg.simulation.SimulationPicture;
import dev.hitbox.narrowphase.Contact;
import dev.hitbox.query.OverlapQuery;
import dev.hitbox.query.RaycastQuery;
import dev.hitbox.query.move.MoveQuery;
import dev.hitbox.query.nearest.NearestAnswer;
import dev.hitbox.query.nearest.NearestQuery;
import dev.hitbox.query.pairs.PairsAnswer;
import dev.hitbox.query.pairs.PairsQuery;
import dev.hitbox.query.paths.PathsQuery;
import dev.hitbox.query.separate.SeparateQuery;
import dev.hitbox.query.suppress.SuppressQuery;
import dev.hitbox.query.suppress.Suppression;
import dev.hitbox.scene.Scene;
import dev.hitbox.simulation.request.BatchRequest;
import dev.hitbox.simulation.request.SimulationRequest;
import dev.hitbox.simulation.result.BatchResult;
import dev.hitbox.simulation.result.SimulationResult;
import java.util.List;

/** The registry of routes: for each, the reader of its query and the writers of its answer. */
public final class Routes {

    public static final Route<OverlapQuery, List<Contact>> OVERLAP = Route.of(
                    "/v1/overlap", OverlapJson::single, OverlapQuery.OPTIONS, OverlapJson::writeSingle)
            .svg(Pictures::overlap);

    public static final Route<OverlapQuery, List<Contact>> OVERLAP_BATCH =
            Route.of("/v1/overlap/batch", OverlapJson::batch, OverlapQuery.OPTIONS, OverlapJson::writeBatch);

    public static final Route<PairsQuery, PairsAnswer> PAIRS = Route.of(
                    "/v1/pairs", PairsJson::read, PairsQuery.OPTIONS, PairsJson::write)
            .lists("shapes", "against")
            .body("shapes")
            .tables(PairsAnswer::table)
            .geoJson(PairsAnswer::table)
            .svg(PairsPicture::draw, RenderContext.CELLS);

    public static final Route<SuppressQuery, Suppression> SUPPRESS = Route.of(
                    "/v1/suppress", SuppressJson::read, SuppressQuery.OPTIONS, SuppressJson::write)
            .lists("shapes")
            .body("shapes")
            .tables(Suppression::table)
            .svg(Pictures::suppress);

    public static final Route<SeparateQuery, SeparateQuery.Answer> SEPARATE = Route.of(
                    "/v1/separate", SeparateJson::read, SeparateQuery.OPTIONS, SeparateJson::write)
            .lists("shapes", "obstacles")
            .body("shapes")
            .svg(Pictures::separate);

    public static final Route<RaycastQuery, List<List<RaycastQuery.Hit>>> RAYCAST = Route.of(
                    "/v1/raycast", RaycastJson::read, RaycastQuery.OPTIONS, RaycastJson::write)
            .lists("shapes")
            .svg(Pictures::raycast);

    public static final Route<NearestQuery, NearestAnswer> NEAREST = Route.of(
                    "/v1/nearest", NearestJson::read, NearestQuery.OPTIONS, NearestJson::write)
            .lists("shapes", "queries")
            .tables(NearestAnswer::table)
            .geoJson(NearestAnswer::table)
            .svg(Pictures::nearest);

    public static final Route<MoveQuery, List<MoveQuery.Result>> MOVE = Route.of(
                    "/v1/move", MoveJson::read, MoveQuery.OPTIONS, MoveJson::write)
            .lists("shapes")
            .svg(Pictures::move);

    public static final Route<PathsQuery, PathsQuery.Answer> PATHS = Route.of(
                    "/v1/paths", PathsJson::read, PathsJson.OPTIONS, PathsJson::write)
            .lists("obstacles")
            .body("movers")
            .svg(PathsPicture::draw);

    /** The frames of a stream are sent while it runs, so its writer has only the last line left. */
    public static final Route<SimulationRequest, SimulationResult> STEP = Route.of(
                    "/v1/simulation/step", SimulationReader::step, SimulationRequest.OPTIONS, SimulationWriter::write)
            .lists("obstacles", "sinks")
            .json(ResponseFormat.NDJSON, SimulationWriter::write)
            .svg(SimulationPicture::draw, RenderContext.SNAPSHOTS);

    public static final Route<BatchRequest, BatchResult> STEP_BATCH = Route.<BatchRequest, BatchResult>of(
                    "/v1/simulation/batch", SimulationReader::batch, SimulationRequest.OPTIONS, SimulationWriter::batch)
            .lists("obstacles", "sinks")
            .svg(BatchPicture::draw);

    public static final Route<Scene, Scene> IMPORT = new Route<>(
                    "/v1/import", ScenesJson::readImport, JsonRequest.OPTIONS, ScenesJson::writeImport)
            .lists(RequestInput.FILE)
            .body(RequestInput.FILE);

    public static final List<Route<?, ?>> ALL = List.of(
            OVERLAP, OVERLAP_BATCH, PAIRS, SUPPRESS, SEPARATE, RAYCAST, NEAREST, MOVE, PATHS, STEP, STEP_BATCH, IMPORT);

    private Routes() {}
}
