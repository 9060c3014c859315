package dev.hitbox.io.registry;

import dev.hitbox.budget.RequestContext;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.io.AnswerWriter.Content;
import dev.hitbox.io.RequestInput;
import dev.hitbox.io.ResponseFormat;
import dev.hitbox.io.arrow.ArrowTableWriter;
import dev.hitbox.io.csv.CsvTableWriter;
import dev.hitbox.io.json.ShapeWriter;
import dev.hitbox.io.json.route.MoveJson;
import dev.hitbox.io.json.route.NearestJson;
import dev.hitbox.io.json.route.OverlapJson;
import dev.hitbox.io.json.route.PairsJson;
import dev.hitbox.io.json.route.PathsJson;
import dev.hitbox.io.json.route.RaycastJson;
import dev.hitbox.io.json.route.SeparateJson;
import dev.hitbox.io.json.route.SimulationWriter;
import dev.hitbox.io.json.route.SuppressJson;
import dev.hitbox.io.svg.MovePicture;
import dev.hitbox.io.svg.NearestPicture;
import dev.hitbox.io.svg.OverlapPicture;
import dev.hitbox.io.svg.PairsPicture;
import dev.hitbox.io.svg.PathsPicture;
import dev.hitbox.io.svg.RaycastPicture;
import dev.hitbox.io.svg.SeparatePicture;
import dev.hitbox.io.svg.SuppressPicture;
import dev.hitbox.io.svg.simulation.BatchPicture;
import dev.hitbox.io.svg.simulation.SimulationPicture;
import dev.hitbox.narrowphase.Contact;
import dev.hitbox.query.NearestQuery;
import dev.hitbox.query.OverlapQuery;
import dev.hitbox.query.RaycastQuery;
import dev.hitbox.query.move.MoveQuery;
import dev.hitbox.query.pairs.PairsAnswer;
import dev.hitbox.query.pairs.PairsQuery;
import dev.hitbox.query.paths.Conflict;
import dev.hitbox.query.paths.PathsQuery;
import dev.hitbox.query.separate.SeparateQuery;
import dev.hitbox.query.suppress.SuppressQuery;
import dev.hitbox.query.suppress.Suppression;
import dev.hitbox.simulation.Batch;
import dev.hitbox.simulation.Simulation;
import dev.hitbox.simulation.request.BatchRequest;
import dev.hitbox.simulation.request.SimulationRequest;
import dev.hitbox.simulation.result.SimulationResult;
import java.util.List;

/** The registry of output formats: for each route, the writers of its answer. */
public final class AnswerWriters {
    public static final RouteWriters<OverlapQuery, List<Contact>> OVERLAP = new RouteWriters<
                    OverlapQuery, List<Contact>>()
            .json((out, query, contacts) -> OverlapJson.contact(out, contacts.get(0)))
            .svg((query, contacts, context) -> OverlapPicture.draw(query.pairs().get(0), contacts.get(0), context));

    public static final RouteWriters<OverlapQuery, List<Contact>> OVERLAP_BATCH = new RouteWriters<
                    OverlapQuery, List<Contact>>()
            .json((out, query, contacts) -> OverlapJson.contacts(out, contacts));

    public static final RouteWriters<PairsQuery, PairsAnswer> PAIRS = new RouteWriters<PairsQuery, PairsAnswer>()
            .json(PairsJson::write)
            .with(
                    ResponseFormat.CSV,
                    (query, answer, options, context) ->
                            stream -> CsvTableWriter.write(stream, answer.table(), context.budget()))
            .with(
                    ResponseFormat.ARROW,
                    (query, answer, options, context) -> stream -> ArrowTableWriter.write(stream, answer.table()))
            .svg(PairsPicture::draw);

    public static final RouteWriters<SuppressQuery, Suppression> SUPPRESS = new RouteWriters<
                    SuppressQuery, Suppression>()
            .json(SuppressJson::write)
            .svg(SuppressPicture::draw);

    public static final RouteWriters<SeparateQuery, SeparateQuery.Answer> SEPARATE = new RouteWriters<
                    SeparateQuery, SeparateQuery.Answer>()
            .json(SeparateJson::write)
            .svg(SeparatePicture::draw);

    public static final RouteWriters<RaycastQuery, List<List<RaycastQuery.Hit>>> RAYCAST = new RouteWriters<
                    RaycastQuery, List<List<RaycastQuery.Hit>>>()
            .json(RaycastJson::write)
            .svg(RaycastPicture::draw);

    public static final RouteWriters<NearestQuery, List<List<NearestQuery.Hit>>> NEAREST = new RouteWriters<
                    NearestQuery, List<List<NearestQuery.Hit>>>()
            .json(NearestJson::write)
            .svg(NearestPicture::draw);

    public static final RouteWriters<MoveQuery, List<MoveQuery.Result>> MOVE = new RouteWriters<
                    MoveQuery, List<MoveQuery.Result>>()
            .json(MoveJson::write)
            .svg(MovePicture::draw);

    public static final RouteWriters<PathsQuery, List<Conflict>> PATHS = new RouteWriters<PathsQuery, List<Conflict>>()
            .json(PathsJson::write)
            .svg(PathsPicture::draw);

    /** The format decides how the run is taken: to its end, frame by frame, or sampled for a picture. */
    public static final RouteWriters<SimulationRequest, Simulation> STEP = new RouteWriters<
                    SimulationRequest, Simulation>()
            .with(ResponseFormat.JSON, (request, simulation, options, context) -> finished(simulation.run(), context))
            .with(
                    ResponseFormat.NDJSON,
                    (request, simulation, options, context) ->
                            stream -> SimulationWriter.stream(simulation, context.warnings(), stream))
            .svg(SimulationPicture::draw);

    public static final RouteWriters<BatchRequest, Batch> STEP_BATCH = new RouteWriters<BatchRequest, Batch>()
            .with(ResponseFormat.JSON, (request, batch, options, context) -> finished(batch.run(), context))
            .svg(BatchPicture::draw);

    public static final RouteWriters<RequestInput, List<TaggedShape>> IMPORT = new RouteWriters<
                    RequestInput, List<TaggedShape>>()
            .json((out, input, shapes) -> out.objects("shapes", shapes, shape -> ShapeWriter.write(out, shape)));

    private AnswerWriters() {}

    private static Content finished(List<Batch.Outcome<SimulationResult>> outcomes, RequestContext context) {
        return RouteWriters.jsonObject(out -> SimulationWriter.batch(out, outcomes), context);
    }

    private static Content finished(SimulationResult result, RequestContext context) {
        return RouteWriters.jsonObject(out -> SimulationWriter.result(out, result), context);
    }
}
