/** The OpenAPI document and Swagger UI. */
@NullMarked
package dev.hitbox.web.openapi;

import org.jspecify.annotations.NullMarked;
