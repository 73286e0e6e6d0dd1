package net.minecraft.server;

/** Has the game's quirks: a sprint from frozen runs one extra tick, and its end puts the old freeze state back. */
public class ServerTickRateManager {
    public int steps;

    private boolean frozen;
    private boolean ran = true;
    private boolean sprinting;
    private boolean frozenBeforeSprint;
    private int sprintTicksLeft;

    void beforeTick() {
        if (sprinting && ran && sprintTicksLeft-- == 0) {
            endSprint();
        }
    }

    boolean startTick() {
        ran = !frozen || steps > 0;
        steps = Math.max(0, steps - 1);
        return ran;
    }

    public boolean isFrozen() {
        return frozen;
    }

    public void setFrozen(boolean value) {
        frozen = value;
    }

    public boolean requestGameToSprint(int ticks) {
        boolean interrupted = sprintTicksLeft > 0;
        sprinting = true;
        sprintTicksLeft = ticks;
        frozenBeforeSprint = frozen;
        frozen = false;
        return interrupted;
    }

    public boolean isSprinting() {
        return sprinting;
    }

    public boolean stopSprinting() {
        boolean stoppable = sprintTicksLeft > 0;
        if (stoppable) {
            endSprint();
        }
        return stoppable;
    }

    public boolean stopStepping() {
        boolean stepping = steps > 0;
        steps = 0;
        return stepping;
    }

    private void endSprint() {
        sprinting = false;
        sprintTicksLeft = 0;
        frozen = frozenBeforeSprint;
    }
}
