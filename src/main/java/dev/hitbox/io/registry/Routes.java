package dev.hitbox.io.registry;

import dev.hitbox.io.RequestInput;
import dev.hitbox.io.RequestReader;
import dev.hitbox.io.ResponseFormat;
import dev.hitbox.io.json.JsonRequest;
import dev.hitbox.io.json.ShapeWriter;
import dev.hitbox.io.json.route.MoveJson;
import dev.hitbox.io.json.route.NearestJson;
import dev.hitbox.io.json.route.OverlapJson;
import dev.hitbox.io.json.route.PairsJson;
import dev.hitbox.io.json.route.PathsJson;
import dev.hitbox.io.json.route.RaycastJson;
import dev.hitbox.io.json.route.SeparateJson;
import dev.hitbox.io.json.route.SimulationReader;
import dev.hitbox.io.json.route.SimulationWriter;
import dev.hitbox.io.json.route.SuppressJson;
import dev.hitbox.io.svg.MovePicture;
import dev.hitbox.io.svg.NearestPicture;
import dev.hitbox.io.svg.OverlapPicture;
import dev.hitbox.io.svg.PairsPicture;
import dev.hitbox.io.svg.PathsPicture;
import dev.hitbox.io.svg.RaycastPicture;
import dev.hitbox.io.svg.RenderContext;
import dev.hitbox.io.svg.SeparatePicture;
import dev.hitbox.io.svg.SuppressPicture;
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
    private static final RequestReader<RequestInput> FILES = RequestReader.of(input -> input)
            .withOptions(JsonRequest.OPTIONS)
            .withFiles(RequestInput.FILE)
            .withBodyAs(RequestInput.FILE);

    public static final Route<OverlapQuery, List<Contact>> OVERLAP = new Route<OverlapQuery, List<Contact>>(
                    "/v1/overlap", OverlapJson.READER)
            .json((out, query, contacts) -> OverlapJson.contact(out, contacts.get(0)))
            .svg(OverlapPicture::draw);

    public static final Route<OverlapQuery, List<Contact>> OVERLAP_BATCH = new Route<OverlapQuery, List<Contact>>(
                    "/v1/overlap/batch", OverlapJson.BATCH_READER)
            .json((out, query, contacts) -> OverlapJson.contacts(out, contacts));

    public static final Route<PairsQuery, PairsAnswer> PAIRS = new Route<PairsQuery, PairsAnswer>(
                    "/v1/pairs", PairsJson.READER)
            .json(PairsJson::write)
            .tables(PairsAnswer::table)
            .geoJson(PairsAnswer::table)
            .svg(PairsPicture::draw, RenderContext.CELLS);

    public static final Route<SuppressQuery, Suppression> SUPPRESS = new Route<SuppressQuery, Suppression>(
                    "/v1/suppress", SuppressJson.READER)
            .json(SuppressJson::write)
            .tables(Suppression::table)
            .svg(SuppressPicture::draw);

    public static final Route<SeparateQuery, SeparateQuery.Answer> SEPARATE = new Route<
                    SeparateQuery, SeparateQuery.Answer>("/v1/separate", SeparateJson.READER)
            .json(SeparateJson::write)
            .svg(SeparatePicture::draw);

    public static final Route<RaycastQuery, List<List<RaycastQuery.Hit>>> RAYCAST = new Route<
                    RaycastQuery, List<List<RaycastQuery.Hit>>>("/v1/raycast", RaycastJson.READER)
            .json(RaycastJson::write)
            .svg(RaycastPicture::draw);

    public static final Route<NearestQuery, NearestAnswer> NEAREST = new Route<NearestQuery, NearestAnswer>(
                    "/v1/nearest", NearestJson.READER)
            .json(NearestJson::write)
            .tables(NearestAnswer::table)
            .geoJson(NearestAnswer::table)
            .svg(NearestPicture::draw);

    public static final Route<MoveQuery, List<MoveQuery.Result>> MOVE = new Route<MoveQuery, List<MoveQuery.Result>>(
                    "/v1/move", MoveJson.READER)
            .json(MoveJson::write)
            .svg(MovePicture::draw);

    public static final Route<PathsQuery, PathsQuery.Answer> PATHS = new Route<PathsQuery, PathsQuery.Answer>(
                    "/v1/paths", PathsJson.READER)
            .json(PathsJson::write)
            .svg(PathsPicture::draw);

    /** The frames of a stream are sent while it runs, so its writer has only the last line left. */
    public static final Route<SimulationRequest, SimulationResult> STEP = new Route<
                    SimulationRequest, SimulationResult>("/v1/simulation/step", SimulationReader.STEP)
            .json(SimulationWriter::write)
            .json(ResponseFormat.NDJSON, SimulationWriter::write)
            .svg(SimulationPicture::draw, RenderContext.SNAPSHOTS);

    public static final Route<BatchRequest, BatchResult> STEP_BATCH = new Route<BatchRequest, BatchResult>(
                    "/v1/simulation/batch", SimulationReader.BATCH)
            .json((out, request, result) -> SimulationWriter.batch(out, request, (BatchResult.Results) result))
            .svg((request, result, context) -> BatchPicture.draw(request, (BatchResult.Tracks) result, context));

    public static final Route<RequestInput, Scene> IMPORT = new Route<RequestInput, Scene>("/v1/import", FILES)
            .json((out, input, shapes) -> out.objects("shapes", shapes, shape -> ShapeWriter.write(out, shape)));

    public static final List<Route<?, ?>> ALL = List.of(
            OVERLAP, OVERLAP_BATCH, PAIRS, SUPPRESS, SEPARATE, RAYCAST, NEAREST, MOVE, PATHS, STEP, STEP_BATCH, IMPORT);

    private Routes() {}
}
