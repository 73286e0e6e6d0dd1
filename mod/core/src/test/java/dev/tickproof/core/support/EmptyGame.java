package dev.tickproof.core.support;

import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.Capability;
import dev.tickproof.core.game.CommandOutcome;
import dev.tickproof.core.game.Game;
import dev.tickproof.core.game.GameRefusal;
import dev.tickproof.core.game.Permission;
import dev.tickproof.core.game.World;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A game with no world, for the parts of core that need none. The contract suite tests the rest on real servers. */
public final class EmptyGame implements Game {
    @Override
    public String engine() {
        return "empty";
    }

    @Override
    public String minecraftVersion() {
        return "none";
    }

    @Override
    public Set<Capability> capabilities() {
        return Set.of();
    }

    @Override
    public void execute(Runnable task) {
        task.run();
    }

    @Override
    public boolean onServerThread() {
        return true;
    }

    @Override
    public long gameTime() {
        return 0;
    }

    @Override
    public boolean isFrozen() {
        return true;
    }

    @Override
    public void setFrozen(boolean frozen) {}

    @Override
    public void sprint(int ticks) {}

    @Override
    public CommandOutcome runCommand(String command, Permission permission) {
        return new CommandOutcome(List.of(), false, 0);
    }

    @Override
    public Optional<World> world(String dimension) {
        return Optional.empty();
    }

    @Override
    public List<Actor> players() {
        return List.of();
    }

    @Override
    public void chooseNextEntityId(int id) {
        throw new GameRefusal("There are no entities");
    }

    @Override
    public void seedUuids(long seed) {}
}
