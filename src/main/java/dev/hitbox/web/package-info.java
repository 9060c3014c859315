/** The controllers. Each method reads as route, input, service call, answer. */
@NullMarked
package dev.hitbox.web;

import org.jspecify.annotations.NullMarked;
