
// Appended to Swagger UI's initializer. Swagger UI shows an SVG answer as its source; this shows it as an image.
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
