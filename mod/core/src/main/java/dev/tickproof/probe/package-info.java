/**
 * The API for probes: loggers of your own that run inside the server, the same on every engine. A probe sees raw game
 * state and nothing of the audit, so that the two stay independent witnesses.
 */
package dev.tickproof.probe;
