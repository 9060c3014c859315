/** A request's way in and its answer's way out: query strings, bodies, forms, content negotiation and gzip. */
@NullMarked
package dev.hitbox.web.http;

import org.jspecify.annotations.NullMarked;
