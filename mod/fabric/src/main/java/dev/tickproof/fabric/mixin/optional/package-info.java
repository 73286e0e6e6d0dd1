/** Hooks that may miss their target. Each stands for a capability, which is reported only if it applied. */
package dev.tickproof.fabric.mixin.optional;
