package dev.tickproof.sim.block.redstone;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.sim.block.BlockEntity;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.world.Level;

/** A command block's command and state: the game's {@code CommandBlockEntity} with its {@code BaseCommandBlock}. */
final class CommandBlockEntity extends BlockEntity {
    private static final Property<Boolean> CONDITIONAL = new Property<>("conditional");
    private static final long NEVER = -1;

    /** Marks the data of a save, from which an always-active block must not start again. */
    private static final String FROM_SAVE = "tickproof:saved";

    private final BlockType type;
    private String command = "";
    private String name = "@";
    private int successCount;
    private boolean powered;
    private boolean auto;
    private boolean conditionMet;
    private boolean tracksOutput = true;
    private boolean oncePerTick = true;
    private long lastExecution = NEVER;

    CommandBlockEntity(Level level, BlockPos pos, BlockType type) {
        super(level, pos, type);
        this.type = type;
    }

    int successCount() {
        return successCount;
    }

    boolean isChain() {
        return type.name().equals("chain_command_block");
    }

    boolean isRepeating() {
        return type.name().equals("repeating_command_block");
    }

    boolean isActive() {
        return powered || auto;
    }

    boolean wasConditionMet() {
        return conditionMet;
    }

    void setPowered(boolean now) {
        if (now && !isActive()) {
            start();
        }
        powered = now;
    }

    /** A conditional block runs only if the command block behind it has succeeded. */
    boolean markConditionMet() {
        conditionMet = !isConditional()
                || level.blockEntities()
                                        .get(state().get(Property.FACING)
                                                .opposite()
                                                .of(pos))
                                instanceof CommandBlockEntity behind
                        && behind.successCount > 0;
        return conditionMet;
    }

    /** Takes its turn without running, because its condition was not met. */
    void skip() {
        successCount = isConditional() ? 0 : successCount;
    }

    /** Returns false if it has already run in this tick, which ends a chain that loops. */
    boolean performCommand() {
        if (lastExecution == level.gameTime()) {
            return false;
        }
        successCount = 0;
        if (!command.isEmpty() && level.gameRules().isOn("command_blocks_work") && isInWorld()) {
            successCount = level.commandRunner().run(name, pos, state().get(Property.FACING), command);
        }
        lastExecution = oncePerTick ? level.gameTime() : NEVER;
        return true;
    }

    @Override
    public CompoundTag saveExactly() {
        return save().putBoolean(FROM_SAVE, true);
    }

    @Override
    protected void read(CompoundTag nbt) {
        command = nbt.getString("Command", "");
        name = nbt.getString("CustomName", nbt.getCompound("CustomName").getString("text", "@"));
        successCount = nbt.getInt("SuccessCount", 0);
        powered = nbt.getBoolean("powered", false);
        conditionMet = nbt.getBoolean("conditionMet", false);
        tracksOutput = nbt.getBoolean("TrackOutput", true);
        oncePerTick = nbt.getBoolean("UpdateLastExecution", true);
        lastExecution = oncePerTick ? nbt.getLong("LastExecution", NEVER) : NEVER;
        nbt.remove("LastExecution");
        boolean wasActive = isActive();
        auto = nbt.getBoolean("auto", false);
        if (nbt.remove(FROM_SAVE) == null && auto && !wasActive && isInWorld()) {
            start();
        }
    }

    @Override
    protected void write(CompoundTag nbt) {
        nbt.putString("Command", command)
                .putInt("SuccessCount", successCount)
                .putBoolean("powered", powered)
                .putBoolean("auto", auto)
                .putBoolean("conditionMet", conditionMet)
                .putBoolean("TrackOutput", tracksOutput)
                .putBoolean("UpdateLastExecution", oncePerTick);
        if (lastExecution != NEVER) {
            nbt.putLong("LastExecution", lastExecution);
        }
    }

    private void start() {
        if (!isChain()) {
            markConditionMet();
            level.scheduledTicks().schedule(pos, type, 1);
        }
    }

    private boolean isConditional() {
        return isInWorld() && state().get(CONDITIONAL);
    }

    /** False for a copy that only checks data, and once a command has replaced the block. */
    private boolean isInWorld() {
        return level.blockEntities().get(pos) == this;
    }
}
