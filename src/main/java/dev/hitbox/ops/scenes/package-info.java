/**
 * Keeps the named scenes in step with their files. Start at {@link dev.hitbox.ops.scenes.SceneRefresh}, which loads each
 * at the start and then has its {@code SceneWatcher} look for changes.
 */
@NullMarked
package dev.hitbox.ops.scenes;

import org.jspecify.annotations.NullMarked;
