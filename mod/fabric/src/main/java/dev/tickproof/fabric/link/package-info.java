/** Checks the mod against a server's jars without loading either. It uses nothing but the JDK. */
package dev.tickproof.fabric.link;
