import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Comparator;
import java.util.Map;
import org.openapitools.client.ApiClient;
import org.openapitools.client.api.CollisionsApi;
import org.openapitools.client.api.FilesApi;
import org.openapitools.client.api.QueriesApi;
import org.openapitools.client.api.SimulationApi;
import org.openapitools.client.model.BatchRequest;
import org.openapitools.client.model.MoveRequest;
import org.openapitools.client.model.NearestRequest;
import org.openapitools.client.model.OverlapRequest;
import org.openapitools.client.model.PairsRequest;
import org.openapitools.client.model.RaycastRequest;
import org.openapitools.client.model.SimulationRequest;

/**
 * Sends each route's examples through the generated classes, and requires the answer that they hold to equal the one
 * that plain HTTP gives. So nothing may be lost or added on the way out or back.
 */
public final class RoundTrip {
    private static final String URL = System.getenv("HITBOX_URL");
    private static final ApiClient CLIENT = new ApiClient();
    private static final ObjectMapper JSON = CLIENT.getObjectMapper();

    /** 1 and 1.0 are the same number. */
    private static final Comparator<JsonNode> BY_VALUE = (a, b) ->
            (a.isNumber() && b.isNumber() ? a.doubleValue() == b.doubleValue() : a.equals(b)) ? 0 : 1;

    public static void main(String[] arguments) throws Exception {
        CLIENT.updateBaseUri(URL);
        JsonNode paths = JSON.readTree(new File(arguments[0])).required("paths");
        for (Map.Entry<String, JsonNode> path : paths.properties()) {
            // The client sends the first form of body that a route lists.
            JsonNode form = path.getValue().at("/post/requestBody/content").elements().next();
            for (Map.Entry<String, JsonNode> example : form.required("examples").properties()) {
                check(path.getKey(), example.getKey(), example.getValue().required("value"));
            }
        }
    }

    private static void check(String route, String name, JsonNode body) throws Exception {
        JsonNode expected = withoutBlanks(JSON.readTree(post(route, body)));
        JsonNode actual = withoutBlanks(JSON.readTree(JSON.writeValueAsString(call(route, body))));
        if (!expected.equals(BY_VALUE, actual)) {
            throw new AssertionError(name + ": the client holds\n" + actual + "\nbut the answer is\n" + expected);
        }
        System.out.println("Java client: " + name);
    }

    private static Object call(String route, JsonNode body) throws Exception {
        var collisions = new CollisionsApi(CLIENT);
        var queries = new QueriesApi(CLIENT);
        return switch (route) {
            case "/v1/overlap" -> collisions.overlap(JSON.treeToValue(body, OverlapRequest.class), null, null);
            case "/v1/overlap/batch" -> collisions.overlapBatch(JSON.treeToValue(body, BatchRequest.class));
            case "/v1/pairs" -> collisions.pairs(CollisionsApi.APIPairsRequest.newBuilder()
                    .pairsRequest(JSON.treeToValue(body, PairsRequest.class))
                    .build());
            case "/v1/raycast" -> queries.raycast(JSON.treeToValue(body, RaycastRequest.class), null, null);
            case "/v1/nearest" -> queries.nearest(JSON.treeToValue(body, NearestRequest.class), null, null);
            case "/v1/move" -> queries.move(JSON.treeToValue(body, MoveRequest.class), null, null);
            case "/v1/simulation/step" -> new SimulationApi(CLIENT)
                    .step(JSON.treeToValue(body, SimulationRequest.class), null, null, null);
            case "/v1/import" -> new FilesApi(CLIENT)
                    .importShapes(FilesApi.APIImportShapesRequest.newBuilder().body(body.asText()).build());
            default -> throw new AssertionError("Add a call for " + route);
        };
    }

    private static String post(String route, JsonNode body) throws Exception {
        var request = HttpRequest.newBuilder(URI.create(URL + route))
                .POST(HttpRequest.BodyPublishers.ofString(body.isTextual() ? body.asText() : body.toString()));
        return HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString()).body();
    }

    /** The generated classes hold an absent list as an empty one, and absent {@code data} as null. */
    private static JsonNode withoutBlanks(JsonNode node) {
        node.properties().removeIf(member -> member.getValue().isNull() || member.getValue().equals(JSON.createArrayNode()));
        node.forEach(RoundTrip::withoutBlanks);
        return node;
    }
}
