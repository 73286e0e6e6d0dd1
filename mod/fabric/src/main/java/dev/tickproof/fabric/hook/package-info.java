/** What the mixins call: each method translates one thing that the game does into one of core's hooks. */
package dev.tickproof.fabric.hook;
