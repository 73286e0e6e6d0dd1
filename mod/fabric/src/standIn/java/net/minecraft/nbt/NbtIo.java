package net.minecraft.nbt;

import dev.tickproof.core.nbt.Nbt;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.InputStream;

public class NbtIo {
    public static CompoundTag read(DataInput input) throws IOException {
        return new CompoundTag(Nbt.read(((InputStream) input).readAllBytes()));
    }

    public static void write(CompoundTag tag, DataOutput output) throws IOException {
        if (tag.value().contains("unwritable")) {
            throw new IOException("too long");
        }
        output.write(Nbt.write(tag.value()));
    }
}
