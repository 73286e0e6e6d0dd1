/** Core's view of a running Minecraft server. */
package dev.tickproof.fabric.game;
