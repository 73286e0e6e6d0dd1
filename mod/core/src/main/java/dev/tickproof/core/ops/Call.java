package dev.tickproof.core.ops;

import dev.tickproof.core.cause.Link;
import dev.tickproof.core.schema.Args;
import dev.tickproof.core.state.Grant;

/** An operation being run: its checked arguments, who asked, and the event that is the cause of what it does. */
public record Call(Args args, Grant grant, Peer peer, Link link) {}
