"""Sends every route's examples through the generated clients, and requires the answer that they hold to equal the one
that plain HTTP gives. Methods are found by name, so that a new route is checked without new code."""

import importlib
import json
import os
import re
import urllib.request
from pathlib import Path

URL = os.environ["HITBOX_URL"]
FOLDER = Path(__file__).resolve().parent.parent


class Client:
    def __init__(self, package, document):
        self.package = importlib.import_module(package)
        self.http = self.package.ApiClient(self.package.Configuration(host=URL))
        paths = json.loads((FOLDER / document).read_text())["paths"]
        self.operations = {route: item["post"] for route, item in paths.items() if "post" in item}

    def call(self, route, suffix, **arguments):
        operation = self.operations[route]
        api = getattr(self.package, operation["tags"][0] + "Api")(self.http)
        name = snake_case(operation["operationId"]) + suffix
        method = getattr(api, name + "_as_json", None) or getattr(api, name)
        return self.http.sanitize_for_serialization(method(**arguments))

    def compare(self, example, held, route, body):
        data = body if isinstance(body, str) else json.dumps(body)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(URL + route, data.encode()) as response:
            answer = json.load(response)
        assert without_nulls(held) == without_nulls(answer), f"{example}: the client holds\n{held}\nbut the answer is\n{answer}"
        print(f"Python, {self.package.__name__}: {example}")


def snake_case(name):
    return re.sub("(?<!^)(?=[A-Z])", "_", name).lower()


def without_nulls(value):
    if isinstance(value, dict):
        return {key: without_nulls(member) for key, member in value.items() if member is not None}
    return [without_nulls(item) for item in value] if isinstance(value, list) else value


def check_bodies(client):
    """Such a client sends the first form of body that a route lists."""
    for route, operation in client.operations.items():
        form = next(iter(operation["requestBody"]["content"].values()))
        model = form["schema"].get("$ref", "").split("/")[-1]
        for name, example in form["examples"].items():
            body = example["value"]
            argument = {snake_case(model): getattr(client.package, model).from_dict(body)} if model else {"body": body}
            client.compare(name, client.call(route, "", **argument), route, body)


def check_uploads(client):
    """Sends the lists of shapes in a route's JSON examples as files, and the rest as the part named request."""
    for route, operation in client.operations.items():
        forms = operation["requestBody"]["content"]
        parts = forms.get("multipart/form-data", {}).get("schema", {}).get("properties", {})
        for name, example in forms["application/json"]["examples"].items() if "request" in parts else ():
            body = example["value"]
            lists = [part for part in parts if body.get(part) and "type" in body[part][0]]
            files = {part: (part + ".json", json.dumps(body[part]).encode()) for part in lists}
            rest = json.dumps({key: value for key, value in body.items() if key not in lists})
            if files:
                client.compare(name, client.call(route, "_with_form_data", request=rest, **files), route, body)


check_bodies(Client("released", "released.json"))
check_bodies(Client("current", "openapi.json"))
uploader = Client("uploads", "openapi.json")
check_uploads(uploader)
cave = uploader.call("/v1/import", "_with_form_data", file=["examples/recipes/cave.tmx", "examples/recipes/rock.tsx"])
assert cave["shapes"], "A map with its tileset gave no shapes"
place = {"shapes": [{"type": "point", "x": -84.39, "y": 33.79}]}
request = uploader.package.PairsRequest.from_dict(place)
fence = uploader.call("/v1/pairs", "_with_json", pairs_request=request, against_scene="zones")
uploader.compare("a named scene", fence, "/v1/pairs?against=zones", place)
