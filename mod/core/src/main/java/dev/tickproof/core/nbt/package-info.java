/** The game's data format: tags, their binary and text forms, and paths into them. */
package dev.tickproof.core.nbt;
