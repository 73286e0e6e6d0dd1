/** The hooks that verdicts need. One that misses its target stops the server as that class loads. */
package dev.tickproof.fabric.mixin.required;
