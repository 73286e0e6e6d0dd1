package dev.tickproof.fabric.game;

import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.ChunkPos;
import dev.tickproof.core.game.Hit;
import dev.tickproof.core.game.Vec3;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.world.level.ClipContext;
import net.minecraft.world.phys.BlockHitResult;
import net.minecraft.world.phys.HitResult;
import net.minecraft.world.phys.shapes.CollisionContext;

/** What an actor's crosshair is on: a block's outline or an entity's box. It ends where the loaded chunks do. */
record LineOfSight(FabricGame game, ServerLevel level, Actor actor) {
    Optional<Hit> firstHit(double range) {
        Vec3 end = loadedEnd(range);
        return Stream.concat(block(end).stream(), entities(end))
                .min(Comparator.comparingDouble(
                        hit -> hit.point().subtract(actor.eye()).lengthSquared()));
    }

    /** Tracing into an unloaded chunk would load or generate it. */
    private Vec3 loadedEnd(double range) {
        Vec3 direction =
                Convert.toCore(net.minecraft.world.phys.Vec3.directionFromRotation(actor.pitch(), actor.yaw()));
        Vec3 end = actor.eye();
        for (int step = 0; step < range + 1; step++) {
            Vec3 next = actor.eye().add(direction.scale(Math.min(step, range)));
            ChunkPos chunk = next.cell().chunk();
            if (!level.hasChunk(chunk.x(), chunk.z())) {
                break;
            }
            end = next;
        }
        return end;
    }

    private Optional<Hit> block(Vec3 end) {
        BlockHitResult hit = level.clip(new ClipContext(
                Convert.toGame(actor.eye()),
                Convert.toGame(end),
                ClipContext.Block.OUTLINE,
                ClipContext.Fluid.NONE,
                CollisionContext.empty()));
        if (hit.getType() == HitResult.Type.MISS) {
            return Optional.empty();
        }
        return Optional.of(new Hit.OnBlock(
                Convert.toCore(hit.getLocation()),
                Convert.toCore(hit.getBlockPos()),
                Convert.toCore(hit.getDirection())));
    }

    private Stream<Hit> entities(Vec3 end) {
        var from = Convert.toGame(actor.eye());
        var to = Convert.toGame(end);
        return StreamSupport.stream(level.getAllEntities().spliterator(), false)
                .filter(entity -> entity.isPickable() && !entity.getUUID().equals(actor.uuid()))
                .flatMap(entity -> entity.getBoundingBox().clip(from, to).stream()
                        .map(point -> new Hit.OnEntity(Convert.toCore(point), game.view(entity))));
    }
}
