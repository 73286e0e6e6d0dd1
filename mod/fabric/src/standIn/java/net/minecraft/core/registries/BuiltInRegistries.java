package net.minecraft.core.registries;

import java.util.Optional;
import net.minecraft.core.DefaultedRegistry;
import net.minecraft.world.level.block.Block;
import net.minecraft.world.level.material.Fluid;

public final class BuiltInRegistries {
    public static final DefaultedRegistry<Block> BLOCK = _ -> Optional.of(new Block());
    public static final DefaultedRegistry<Fluid> FLUID = _ -> Optional.of(new Fluid());

    private BuiltInRegistries() {}
}
