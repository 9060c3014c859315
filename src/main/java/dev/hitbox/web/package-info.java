/**
 * The HTTP face of the service. A controller names a route and the service that does its work, and a {@link
 * dev.hitbox.web.http.Call} does the rest:
 *
 * <pre>{@code
 * call.answer(Routes.NEAREST, geometry::nearest);
 * }</pre>
 *
 * <p>{@code http} reads bodies and sends answers, {@code admission} shares threads and memory among requests, {@code
 * problem} turns every failure into a problem document, {@code security} has API keys and CORS, {@code openapi} the
 * API's description, and {@code tomcat} what the server has no setting for.
 */
@NullMarked
package dev.hitbox.web;

import org.jspecify.annotations.NullMarked;
