/** Admission control: how requests share the threads, cores and heap, and how long their callers may stall. */
@NullMarked
package dev.hitbox.web.admission;

import org.jspecify.annotations.NullMarked;
