package dev.tickproof.fabric.game;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Box;
import dev.tickproof.core.game.Face;
import dev.tickproof.core.game.GameRefusal;
import dev.tickproof.core.game.Vec3;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import net.minecraft.core.Direction;
import net.minecraft.nbt.CompoundTag;
import net.minecraft.nbt.NbtIo;
import net.minecraft.world.level.levelgen.structure.BoundingBox;

/** Translates values between core's types and the game's, which share their names. */
public final class Convert {
    private Convert() {}

    public static BlockPos toCore(net.minecraft.core.BlockPos pos) {
        return new BlockPos(pos.getX(), pos.getY(), pos.getZ());
    }

    public static Vec3 toCore(net.minecraft.world.phys.Vec3 vector) {
        return new Vec3(vector.x, vector.y, vector.z);
    }

    static Face toCore(Direction side) {
        return Face.valueOf(side.name());
    }

    static byte[] toCore(CompoundTag tag) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            NbtIo.write(tag, new DataOutputStream(bytes));
        } catch (IOException error) {
            throw new GameRefusal("The game cannot write this NBT: " + error);
        }
        return bytes.toByteArray();
    }

    static net.minecraft.core.BlockPos toGame(BlockPos pos) {
        return new net.minecraft.core.BlockPos(pos.x(), pos.y(), pos.z());
    }

    static net.minecraft.world.phys.Vec3 toGame(Vec3 vector) {
        return new net.minecraft.world.phys.Vec3(vector.x(), vector.y(), vector.z());
    }

    static Direction toGame(Face face) {
        return Direction.valueOf(face.name());
    }

    static BoundingBox toGame(Box box) {
        BlockPos min = box.min();
        BlockPos max = box.max();
        return new BoundingBox(min.x(), min.y(), min.z(), max.x(), max.y(), max.z());
    }

    static CompoundTag toGame(byte[] nbt) {
        try {
            return NbtIo.read(new DataInputStream(new ByteArrayInputStream(nbt)));
        } catch (IOException | RuntimeException error) {
            throw new GameRefusal("The game cannot read this NBT: " + error);
        }
    }
}
