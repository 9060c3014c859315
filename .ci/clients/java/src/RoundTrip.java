import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.File;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Sends every route's examples through the generated clients, and requires the answer that they hold to equal the one
 * that plain HTTP gives. So nothing may be lost or added on the way out or back.
 */
public final class RoundTrip {
    private static final String URL = System.getenv("HITBOX_URL");
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final HttpClient HTTP = HttpClient.newHttpClient();

    /** 1 and 1.0 are the same number. */
    private static final Comparator<JsonNode> BY_VALUE = (a, b) ->
            (a.isNumber() && b.isNumber() ? a.doubleValue() == b.doubleValue() : a.equals(b)) ? 0 : 1;

    /** A generated client. Its methods are found by name, so that a new route is checked without new code. */
    private record Client(String root, Object http, ObjectMapper json) {
        JsonNode call(JsonNode operation, String suffix, Map<String, Object> arguments) throws Exception {
            Class<?> api = Class.forName(root + ".api." + operation.at("/tags/0").asText() + "Api");
            String name = operation.get("operationId").asText() + suffix;
            Method method = Stream.of(api.getMethods())
                    .filter(each -> each.getName().matches(name + "(AsJson)?"))
                    .min(Comparator.comparing(Method::getParameterCount))
                    .orElseThrow();
            Object[] values = Stream.of(method.getParameters()).map(Parameter::getName).map(arguments::get).toArray();
            Object answer = method.invoke(api.getConstructor(http.getClass()).newInstance(http), values);
            return JSON.readTree(json.writeValueAsString(answer));
        }
    }

    public static void main(String[] arguments) throws Exception {
        JsonNode first = JSON.readTree(new File(arguments[0], "released.json")).required("paths");
        JsonNode today = JSON.readTree(new File(arguments[0], "openapi.json")).required("paths");
        var old = new released.ApiClient();
        old.updateBaseUri(URL);
        var plain = new current.ApiClient();
        plain.updateBaseUri(URL);
        var split = new uploads.ApiClient().setBasePath(URL);

        checkBodies(new Client("released", old, old.getObjectMapper()), first);
        var client = new Client("current", plain, plain.getObjectMapper());
        JsonNode listScenes = ((ObjectNode) today).remove("/v1/scenes").required("get");
        compare(client, "/v1/scenes", client.call(listScenes, "", Map.of()), JSON.readTree(URI.create(URL + "/v1/scenes").toURL()));
        checkBodies(client, today);
        var uploader = new Client("uploads", split, split.getJSON().getMapper());
        checkUploads(uploader, today);
        checkNamedScene(client, "", today);
        checkNamedScene(uploader, "WithJson", today);

        List<File> files = Stream.of("cave.tmx", "rock.tsx").map(name -> new File("examples/recipes", name)).toList();
        JsonNode cave = uploader.call(today.at("/~1v1~1import/post"), "WithFormData", Map.of("_file", files));
        if (cave.required("shapes").isEmpty()) {
            throw new AssertionError("A map with its tileset gave no shapes");
        }
    }

    /** Such a client sends the first form of body that a route lists. */
    private static void checkBodies(Client client, JsonNode paths) throws Exception {
        for (Map.Entry<String, JsonNode> path : paths.properties()) {
            JsonNode operation = path.getValue().required("post");
            JsonNode form = operation.at("/requestBody/content").elements().next();
            String model = form.at("/schema/$ref").asText().replaceAll(".*/", "");
            for (Map.Entry<String, JsonNode> example : form.required("examples").properties()) {
                JsonNode body = example.getValue().required("value");
                Map<String, Object> argument = model.isEmpty()
                        ? Map.of("body", body.asText())
                        : Map.of(
                                Character.toLowerCase(model.charAt(0)) + model.substring(1),
                                client.json.treeToValue(body, Class.forName(client.root + ".model." + model)));
                compare(client, example.getKey(), client.call(operation, "", argument), post(path.getKey(), body));
            }
        }
    }

    /** Sends the lists of shapes in a route's JSON examples as files, and the rest as the part named request. */
    private static void checkUploads(Client client, JsonNode paths) throws Exception {
        for (Map.Entry<String, JsonNode> path : paths.properties()) {
            JsonNode operation = path.getValue().required("post");
            JsonNode parts = operation.at("/requestBody/content/multipart~1form-data/schema/properties");
            if (!parts.has("request")) {
                continue;
            }
            for (var example : operation.at("/requestBody/content/application~1json/examples").properties()) {
                JsonNode body = example.getValue().required("value");
                ObjectNode rest = body.deepCopy();
                var form = new HashMap<String, Object>();
                for (Map.Entry<String, JsonNode> part : parts.properties()) {
                    if (body.path(part.getKey()).path(0).has("type")) {
                        form.put(part.getKey(), file(rest.remove(part.getKey())));
                    }
                }
                if (!form.isEmpty()) {
                    form.put("request", rest.toString());
                    compare(client, example.getKey(), client.call(operation, "WithFormData", form), post(path.getKey(), body));
                }
            }
        }
    }

    private static void checkNamedScene(Client client, String suffix, JsonNode paths) throws Exception {
        JsonNode place = JSON.readTree("{\"shapes\": [{\"type\": \"point\", \"x\": -84.39, \"y\": 33.79}]}");
        Object request = client.json.treeToValue(place, Class.forName(client.root + ".model.PairsRequest"));
        JsonNode held = client.call(paths.at("/~1v1~1pairs/post"), suffix, Map.of("pairsRequest", request, "againstScene", "zones"));
        compare(client, "a named scene", held, post("/v1/pairs?against=zones", place));
    }

    private static File file(JsonNode shapes) throws Exception {
        File file = Files.writeString(Files.createTempFile("shapes", ".json"), shapes.toString()).toFile();
        file.deleteOnExit();
        return file;
    }

    private static JsonNode post(String route, JsonNode body) throws Exception {
        var request = HttpRequest.newBuilder(URI.create(URL + route))
                .POST(HttpRequest.BodyPublishers.ofString(body.isTextual() ? body.asText() : body.toString()));
        return JSON.readTree(HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString()).body());
    }

    private static void compare(Client client, String example, JsonNode held, JsonNode answer) {
        if (!withoutBlanks(answer).equals(BY_VALUE, withoutBlanks(held))) {
            throw new AssertionError(example + ": the client holds\n" + held + "\nbut the answer is\n" + answer);
        }
        System.out.println("Java, " + client.root + ": " + example);
    }

    /** The generated classes hold an absent list as an empty one, and absent {@code data} as null. */
    private static JsonNode withoutBlanks(JsonNode node) {
        node.properties().removeIf(member -> member.getValue().isNull() || member.getValue().equals(JSON.createArrayNode()));
        node.forEach(RoundTrip::withoutBlanks);
        return node;
    }
}
