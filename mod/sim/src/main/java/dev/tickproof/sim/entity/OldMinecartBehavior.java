package dev.tickproof.sim.entity;

import static dev.tickproof.sim.data.Property.POWERED;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.sim.block.rail.BaseRailBlock;
import dev.tickproof.sim.block.rail.RailShape;
import dev.tickproof.sim.data.Axis;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.GameMath;
import dev.tickproof.sim.world.Level;
import java.util.stream.Stream;

/** One tick of a cart on a rail. It crosses a curve as a straight diagonal, and a slope at its top's height. */
final class OldMinecartBehavior {
    private static final double SLOPE_PULL = 0.0078125;
    private static final double RAIL_HEIGHT = 0.0625;
    private static final double BOOST = 0.06;
    private static final double START_SPEED = 0.02;

    private final Minecart cart;
    private final Level level;
    private final BlockPos pos;
    private final BlockState rail;
    private final RailShape track;

    OldMinecartBehavior(Minecart cart, BlockPos pos, BlockState rail) {
        this.cart = cart;
        this.pos = pos;
        this.rail = rail;
        level = cart.level;
        track = RailShape.of(rail);
    }

    /** The cell of a cart's rail: the one below if that holds a rail, and otherwise its own. */
    static BlockPos cellFor(Level level, BlockPos cell) {
        BlockPos below = Direction.DOWN.of(cell);
        return BaseRailBlock.is(level.getBlock(below)) ? below : cell;
    }

    void run() {
        boolean poweredRail = rail.is(Blocks.POWERED_RAIL);
        double startHeight = surfaceHeight(cart.position());
        cart.resetFallDistance();
        steer();
        if (poweredRail && !rail.get(POWERED)) {
            cart.setVelocity(speed() < 0.03 ? Vec3.ZERO : cart.velocity().multiply(0.5, 0, 0.5));
        }
        advance();
        cart.setVelocity(cart.applyNaturalSlowdown(cart.velocity()));
        adjustHeight(startHeight);
        aimAtNewCell();
        if (poweredRail && rail.get(POWERED)) {
            boost();
        }
    }

    private void steer() {
        if (track.isSlope()) {
            cart.setVelocity(cart.velocity().add(track.uphill().times(-SLOPE_PULL * (cart.isInWater() ? 0.2 : 1))));
        }
        Vec3 line = track.second().times(1).subtract(track.first().times(1));
        Vec3 way = GameMath.dot(cart.velocity(), line) < 0 ? line.scale(-1) : line;
        double speed = Math.min(2, speed());
        cart.setVelocity(
                new Vec3(speed * way.x() / way.length(), cart.velocity().y(), speed * way.z() / way.length()));
    }

    private void advance() {
        Vec3 start = end(pos, track.first());
        Vec3 onLine = start.add(end(pos, track.second()).subtract(start).scale(progress(pos, track, cart.position())));
        cart.setPosition(Axis.Y.set(onLine, pos.y() + (track.isSlope() ? 1 : 0)));
        cart.move(Axis.Y.set(cart.limited(cart.velocity().scale(cart.isRidden() ? 0.75 : 1)), 0), null);
        if (track.isSlope()) {
            BlockPos foot = track.uphill().of(pos, -1);
            if (cart.cell().x() == foot.x() && cart.cell().z() == foot.z()) {
                cart.setPosition(cart.position().add(0, -1, 0));
            }
        }
    }

    /** Puts the cart on the surface of the rail below it, and converts any height lost into speed. */
    private void adjustHeight(double startHeight) {
        double height = surfaceHeight(cart.position());
        if (Double.isNaN(height)) {
            return;
        }
        double speed = speed();
        if (speed > 0) {
            double factor = (speed + (startHeight - height) * 0.05) / speed;
            cart.setVelocity(cart.velocity().multiply(factor, 1, factor));
        }
        cart.setPosition(Axis.Y.set(cart.position(), height));
    }

    private void aimAtNewCell() {
        int dx = cart.cell().x() - pos.x();
        int dz = cart.cell().z() - pos.z();
        if (dx != 0 || dz != 0) {
            cart.setVelocity(new Vec3(speed() * dx, cart.velocity().y(), speed() * dz));
        }
    }

    private void boost() {
        Vec3 velocity = cart.velocity();
        double speed = speed();
        if (speed > 0.01) {
            cart.setVelocity(velocity.add(velocity.x() / speed * BOOST, 0, velocity.z() / speed * BOOST));
        } else if (!track.isSlope()) {
            Stream.of(track.first(), track.second())
                    .filter(end -> level.getBlock(pos, end).conducts())
                    .findFirst()
                    .ifPresent(wall -> cart.setVelocity(wall.axis().set(velocity, -wall.sign() * START_SPEED)));
        }
    }

    private double speed() {
        return GameMath.horizontalLength(cart.velocity());
    }

    /** The height at which a cart at a point would ride, or NaN if there is no rail. */
    private double surfaceHeight(Vec3 point) {
        BlockPos cell = cellFor(level, point.cell());
        BlockState state = level.getBlock(cell);
        if (!BaseRailBlock.is(state)) {
            return Double.NaN;
        }
        RailShape shape = RailShape.of(state);
        double base = cell.y() + RAIL_HEIGHT;
        if (!shape.isSlope()) {
            return base;
        }
        double progress = progress(cell, shape, point);
        return shape.uphill() == shape.first() ? base - progress + 1 : base - 0.5 + progress + 0.5;
    }

    /** How far a point is from a track's first end to its second, from 0 to 1. */
    private static double progress(BlockPos cell, RailShape track, Vec3 point) {
        Vec3 start = end(cell, track.first());
        Vec3 line = end(cell, track.second()).subtract(start);
        return GameMath.dot(point.subtract(start), line) * (track.isCurve() ? 2 : 1);
    }

    private static Vec3 end(BlockPos cell, Direction side) {
        return cell.centre().add(side.times(0.5));
    }
}
