// What follows is appended to Swagger UI's initializer.

function HitboxPlugins() {
  return [
    ReadableAnswers,
    TextExamples,
    BodyFollowsMediaType,
    SeveralFiles,
    ControlledFileInputs,
    BodyErrors,
    YAxisFollowsGravity,
    OpenFields,
    Styles,
  ];
}

/**
 * Swagger UI shows SVG as its source, takes NDJSON for broken JSON and Arrow for text, and spends minutes on colouring
 * a long answer. This shows the picture, or else the start of the text with a button that saves all of it unchanged.
 */
function ReadableAnswers({ React: { createElement: element } }) {
  const MAX_CHARACTERS = 30_000;

  const picture = ({ content }) =>
    element("img", {
      src: `data:image/svg+xml,${encodeURIComponent(content)}`,
      alt: "The request and its answer",
      style: { maxWidth: "100%" },
    });

  function save({ content, contentType }) {
    const extension = /ndjson|json|csv|arrow/.exec(contentType)?.[0] ?? "txt";
    const href = URL.createObjectURL(new Blob([content]));
    Object.assign(document.createElement("a"), { href, download: `answer.${extension}` }).click();
    URL.revokeObjectURL(href);
  }

  function excerpt(props) {
    const text = typeof props.content === "string" ? props.content : "";
    return element(
      "div",
      { className: "excerpt" },
      element("h5", {}, text.length > MAX_CHARACTERS ? "Start of the response body" : "Response body"),
      text && element("pre", { className: "microlight", tabIndex: 0 }, text.slice(0, MAX_CHARACTERS)),
      element("button", { className: "btn", onClick: () => save(props) }, "Download"),
    );
  }

  const responseBody = (Original) => (props) => {
    if (/^image\/svg/.test(props.contentType)) return picture(props);
    const isPlain = /ndjson|arrow/.test(props.contentType) || props.content.length > MAX_CHARACTERS;
    return isPlain ? excerpt(props) : element(Original, props);
  };
  return { wrapComponents: { responseBody } };
}

/** An example that is a file's text is shown as it is. Under a JSON media type, Swagger UI would quote it. */
function TextExamples({ fn: { getSampleSchema: original } }) {
  const getSampleSchema = (schema, mediaType, config, example) =>
    typeof example === "string" ? example : original(schema, mediaType, config, example);
  return { fn: { getSampleSchema } };
}

/**
 * On a change of media type, Swagger UI keeps the last type's body or makes one up. This starts from an example, unless
 * text was typed: that stays, and is kept aside while the type is one of files.
 */
function BodyFollowsMediaType({ React }) {
  const typedByRoute = new Map();

  const setRequestContentType = (original, system) => (change) => {
    const { oas3Selectors: selectors, oas3Actions: actions } = system;
    const { value: mediaType, pathMethod } = change;
    const before = selectors.requestContentType(...pathMethod);
    if (mediaType === before) return original(change);
    if (examplesOf(system, pathMethod, before)) {
      const isTyped = selectors.hasUserEditedBody(...pathMethod);
      typedByRoute.set(`${pathMethod}`, isTyped ? selectors.requestBodyValue(...pathMethod) : undefined);
    }
    const name = examplesOf(system, pathMethod, mediaType)?.keySeq().first();
    const typed = name && typedByRoute.get(`${pathMethod}`);
    actions.setActiveExamplesMember({ name, pathMethod, contextType: "requestBody", contextName: "requestBody" });
    actions.setRetainRequestBodyValueFlag({ value: false, pathMethod });
    actions.setRequestBodyValue({ value: undefined, pathMethod });
    // Deferred, since the caller may go on to clear the body.
    if (typed) setTimeout(() => actions.setRequestBodyValue({ value: typed, pathMethod }));
    return original(change);
  };
  // A new key discards what the editor itself remembers.
  const RequestBody = (Original) => (props) => React.createElement(Original, { ...props, key: props.contentType });
  return { statePlugins: { oas3: { wrapActions: { setRequestContentType } } }, wrapComponents: { RequestBody } };
}

/** A form's input takes several files, as its list of shapes does. The schema says one, which generated clients expect. */
function SeveralFiles({ React }) {
  const JsonSchema_string = (Original) => (props) => {
    const { schema, description: part, disabled, onChange } = props;
    if (schema?.get("format") !== "binary" || !part) return React.createElement(Original, props);
    const choose = ({ target: { files } }) => onChange(files.length > 1 ? [...files] : files[0]);
    return React.createElement("input", {
      type: "file",
      multiple: true,
      "aria-label": part,
      disabled,
      onChange: choose,
    });
  };
  return { wrapComponents: { JsonSchema_string } };
}

/** Each file input names the files that will be sent. Swagger UI reads its file inputs, but never writes to them. */
function ControlledFileInputs({ React, Im }) {
  function show(value, container) {
    const values = Im.List.isList(value) ? value.toArray() : [value].flat();
    container.querySelectorAll("input[type=file]").forEach((input, index) => {
      const transfer = new DataTransfer();
      const own = input.multiple ? values : [values[index]];
      own.filter((each) => each instanceof File).forEach((file) => transfer.items.add(file));
      input.files = transfer.files;
    });
  }

  const RequestBody = (Original) => (props) => {
    const container = React.useRef();
    const body = props.requestBodyValue;
    React.useEffect(() => {
      if (!Im.Map.isMap(body)) return show(body, container.current);
      for (const row of container.current.querySelectorAll("[data-property-name]"))
        show(body.getIn([row.dataset.propertyName, "value"]), row);
    });
    return React.createElement("div", { ref: container }, React.createElement(Original, props));
  };
  return { wrapComponents: { RequestBody } };
}

/** What keeps a body from being sent is listed above Execute, where Swagger UI lists only the parameters' faults. */
function BodyErrors({ Im }) {
  function errorsOf(selectors, pathMethod) {
    const body = selectors.requestBodyValue(...pathMethod);
    if (!body) return selectors.requestBodyErrors(...pathMethod)?.size ? ["The request body is required."] : [];
    const blanks = Im.Map.isMap(body) ? body.filter((part) => part.get("errors")?.size && !part.get("value")) : [];
    return [...blanks.keys()].map((name) => `The part '${name}' is required.`);
  }

  const validationErrors = (original, system) => (state, pathMethod) => [
    ...original(pathMethod),
    ...errorsOf(system.oas3Selectors, pathMethod),
  ];
  return { statePlugins: { spec: { wrapSelectors: { validationErrors } } } };
}

/** Choosing an example with gravity sets `yAxis`, so that things fall down its picture. */
function YAxisFollowsGravity() {
  const setActiveExamplesMember = (original, system) => (choice) => {
    const { name, pathMethod, contextType, contextName } = choice;
    const before = system.oas3Selectors.activeExamplesMember(...pathMethod, contextType, contextName);
    const examples = examplesOf(system, pathMethod, "application/json");
    const [wasUp, isUp] = [before, name].map((example) => examples?.getIn([example, "value", "gravity", "y"]) < 0);
    if (contextType === "requestBody" && isUp !== wasUp) {
      const parameters = system.specSelectors.specResolvedSubtree(["paths", ...pathMethod, "parameters"]);
      const yAxis = parameters.find((parameter) => parameter.get("name") === "yAxis");
      system.specActions.changeParamByIdentity(pathMethod, yAxis, isUp ? "up" : null);
    }
    return original(choice);
  };
  return { statePlugins: { oas3: { wrapActions: { setActiveExamplesMember } } } };
}

/** An open schema shows the type, description and values of every field. Only objects within it stay folded. */
function OpenFields({ React }) {
  const open = (Original) => (props) =>
    React.createElement(Original, { ...props, depth: Math.min(props.depth, props.expandDepth) });
  const EnumModel = ({ value }) => React.createElement("span", { className: "prop-enum" }, `Enum: ${value.join(", ")}`);
  return { components: { EnumModel }, wrapComponents: { PrimitiveModel: open, ArrayModel: open } };
}

/** A route's example comes before its many parameters, which scroll so that Execute stays near. */
function Styles({ React }) {
  const STYLE = `
    .swagger-ui .opblock-section:has(> .opblock-section-request-body) { display: flex; flex-direction: column; }
    .swagger-ui .opblock-section-request-body { order: -1; }
    .swagger-ui .parameters-container, .swagger-ui .excerpt pre { max-height: 330px; overflow: auto; }
    .swagger-ui .opblock-body .excerpt pre.microlight { white-space: pre; contain: inline-size; }
    .swagger-ui .excerpt .btn { margin-top: 8px; }
    .swagger-ui .response-col_links { display: none; }
    .dark-mode .swagger-ui :is(.excerpt .btn, .examples-select__section-label) { color: #e4e6e6; }`;
  const BaseLayout = (Original) => (props) =>
    React.createElement(
      React.Fragment,
      {},
      React.createElement("style", {}, STYLE),
      React.createElement(Original, props),
    );
  return { wrapComponents: { BaseLayout } };
}

function examplesOf({ specSelectors }, pathMethod, mediaType) {
  return specSelectors.specJson().getIn(["paths", ...pathMethod, "requestBody", "content", mediaType, "examples"]);
}
