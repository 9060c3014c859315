/** The stateless services, which are all that a controller calls between reading a query and writing its answer. */
@NullMarked
package dev.hitbox.service;

import org.jspecify.annotations.NullMarked;
