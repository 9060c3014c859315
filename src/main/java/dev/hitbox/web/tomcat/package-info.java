/** What the Servlet API cannot do, written against Tomcat itself. */
@NullMarked
package dev.hitbox.web.tomcat;

import org.jspecify.annotations.NullMarked;
