
// What follows is appended to Swagger UI's initializer.

/** Swagger UI shows an SVG answer as its source; this shows it as an image. */
function InlinePictures() {
  const responseBody = (Original, { React }) => (props) =>
    /^image\/svg/.test(props.contentType) && typeof props.content === "string"
      ? React.createElement("img", {
          src: `data:image/svg+xml,${encodeURIComponent(props.content)}`,
          alt: "The request and its answer",
          style: { maxWidth: "100%" },
        })
      : React.createElement(Original, props);
  return { wrapComponents: { responseBody } };
}

/** On a change of media type, Swagger UI looks for the last type's example and makes up a body; this picks a real one. */
function ExamplesFollowMediaType() {
  const setRequestContentType = (original, system) => ({ value, pathMethod }) => {
    const examples = system.specSelectors.specJson().getIn(["paths", ...pathMethod, "requestBody", "content", value, "examples"]);
    const name = examples?.keySeq().first();
    if (name) system.oas3Actions.setActiveExamplesMember({ name, pathMethod, contextType: "requestBody", contextName: "requestBody" });
    return original({ value, pathMethod });
  };
  return { statePlugins: { oas3: { wrapActions: { setRequestContentType } } } };
}
