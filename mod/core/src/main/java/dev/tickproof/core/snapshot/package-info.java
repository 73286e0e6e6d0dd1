/**
 * Snapshots that keep the entities' tick order, and restores that prove themselves. docs/formats.md has the file's
 * format and docs/snapshots.md the rules of a restore.
 */
package dev.tickproof.core.snapshot;
