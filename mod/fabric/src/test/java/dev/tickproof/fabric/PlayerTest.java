package dev.tickproof.fabric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import carpet.helpers.EntityPlayerActionPack;
import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Face;
import dev.tickproof.core.game.GameRefusal;
import dev.tickproof.core.game.Hit;
import dev.tickproof.core.game.PlacedBlock;
import dev.tickproof.core.game.Placement;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.core.nbt.Nbt;
import dev.tickproof.core.nbt.Snbt;
import dev.tickproof.core.view.Views;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import net.minecraft.core.Direction;
import net.minecraft.network.chat.PlayerChatMessage;
import net.minecraft.server.level.ServerPlayer;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.entity.item.ItemEntity;
import net.minecraft.world.item.ItemStack;
import net.minecraft.world.phys.BlockHitResult;
import org.junit.jupiter.api.Test;

class PlayerTest extends AdapterFixture {
    private static final BlockPos AHEAD = new BlockPos(0, 1, 3);
    private static final Actor OPERATOR = facingSouth(UUID.randomUUID());

    @Test
    void listsRealPlayersAsTheyStand() {
        addPlayer().snapTo(1, 2, 3, 90, 45);
        world.use(OPERATOR, AHEAD, Face.UP);
        assertThat(game.players())
                .containsExactly(
                        new Actor("Alex", ALEX, "minecraft:overworld", new Vec3(1, 2, 3), new Vec3(1, 3.5, 3), 90, 45));
        assertThat(level.entities).containsOnlyKeys(ALEX);
    }

    @Test
    void anOperatorsClickIsReportedAsItsOwn() {
        assertThat(world.use(OPERATOR, AHEAD, Face.NORTH)).isFalse();
        place("minecraft:note_block");
        assertThat(during(
                        () -> assertThat(world.use(OPERATOR, AHEAD, Face.NORTH)).isTrue()))
                .containsExactly(
                        "enterBlockUse(overworld, Operator, 0 1 3)",
                        "use NORTH at 0.5 1.5 3.0 from 0.5 0.0 0.5",
                        "blockEventQueued(overworld, 0 1 3, 0, 0)",
                        "leave()");
    }

    @Test
    void anOperatorOpensABarrelButNoShulkerBox() {
        place("minecraft:barrel");
        assertThat(during(() -> world.use(OPERATOR, AHEAD, Face.UP))).contains("open");
        place("minecraft:shulker_box");
        assertThat(during(() -> world.use(OPERATOR, AHEAD, Face.UP))).doesNotContain("open");
    }

    @Test
    void anOperatorKeepsNothingThatABlockHandsIt() {
        place("minecraft:potted_poppy");
        world.use(OPERATOR, AHEAD, Face.UP);
        assertThat(during(() -> world.use(OPERATOR, AHEAD, Face.UP)))
                .contains("use UP at 0.5 2.0 3.5 from 0.5 0.0 0.5");
    }

    @Test
    void anOperatorHoldsAnItemForOneClickAndReportsWhatIsLeft() {
        assertThat(heldAfter("{id:'minecraft:stone',count:3}")).isEqualTo("{count:2,id:\"minecraft:stone\"}");
        assertThat(heldAfter("{id:'minecraft:stone'}")).isEmpty();
        assertThat(heldAfter("{id:'minecraft:water_bucket'}")).contains("minecraft:bucket");
        assertThatThrownBy(() -> heldAfter("{id:'other:thing'}"))
                .isInstanceOf(GameRefusal.class)
                .hasMessageContaining("other:thing");
    }

    @Test
    void aBucketLooksAtTheClickedCellAndThenAtTheOneInFront() {
        assertThat(during(() -> heldAfter("{id:'minecraft:bucket'}")))
                .endsWith(
                        "use minecraft:bucket from 0.99 0.0 3.5 looking 90.0 0.0",
                        "use minecraft:bucket from 1.5 0.0 3.5 looking 90.0 0.0");
        assertThat(during(() -> heldAfter("{id:'minecraft:snowball'}"))).endsWith("leave()");
    }

    @Test
    void aBucketLooksStraightAtEachFace() {
        byte[] bucket = Nbt.write(Snbt.parseCompound("{id:'minecraft:bucket'}"));
        Map.of(Face.SOUTH, "180.0 0.0", Face.WEST, "-90.0 0.0", Face.UP, "0.0 90.0")
                .forEach((face, angles) -> assertThat(during(() -> world.useItem(OPERATOR, AHEAD, face, bucket))
                                .getLast())
                        .endsWith("looking " + angles));
    }

    @Test
    void anOperatorPunchesOnceInSurvivalAtAnyReachAndLetsGo() {
        place("minecraft:note_block");
        assertThat(during(() -> world.attack(OPERATOR, AHEAD, Face.UP)))
                .containsExactly(
                        "enterBlockAttack(overworld, Operator, 0 1 3)",
                        "START_DESTROY_BLOCK UP",
                        "leave()",
                        "ABORT_DESTROY_BLOCK UP");
        assertThat(world.blockState(AHEAD)).isEqualTo("minecraft:note_block");
    }

    @Test
    void aPunchThatBreaksItsBlockAtOnceNeedsNoLettingGo() {
        place("minecraft:torch");
        assertThat(during(() -> world.attack(OPERATOR, AHEAD, Face.UP)))
                .contains("START_DESTROY_BLOCK UP")
                .doesNotContain("ABORT_DESTROY_BLOCK UP");
        assertThat(world.blockState(AHEAD)).isEqualTo("minecraft:air");
    }

    @Test
    void aLookEndsAtTheNearestBlockOrEntityInRange() {
        assertThat(world.look(OPERATOR, 5)).isEmpty();
        place("minecraft:stone");
        assertThat(world.look(OPERATOR, 2.4)).isEmpty();
        entityAt(new Entity(level, "minecraft:cow"), 4.5);
        entityAt(new ItemEntity(level, ItemStack.EMPTY), 1.5);
        assertThat(world.look(OPERATOR, 2.6).orElseThrow()).isInstanceOfSatisfying(Hit.OnBlock.class, hit -> {
            assertThat(List.of(hit.pos(), hit.face())).containsExactly(AHEAD, Face.NORTH);
            assertThat(hit.point().z()).isCloseTo(3, within(0.01));
        });
        assertThat(world.look(OPERATOR, 9).orElseThrow()).isInstanceOf(Hit.OnBlock.class);

        Entity pig = entityAt(new Entity(level, "minecraft:pig"), 2.5);
        assertThat(world.look(OPERATOR, 9).orElseThrow())
                .isInstanceOfSatisfying(
                        Hit.OnEntity.class,
                        hit -> assertThat(hit.entity().uuid()).isEqualTo(pig.getUUID()));
    }

    @Test
    void aLookSeesNeitherItselfNorUnloadedChunks() {
        addPlayer().snapTo(0.5, 1.5, 0.5, 0, 0);
        world.place(
                List.of(new PlacedBlock(new BlockPos(0, 1, 17), "minecraft:stone", Optional.empty())),
                Placement.SILENT);
        assertThat(world.look(facingSouth(ALEX), 30)).isEmpty();
    }

    @Test
    void reportsChat() {
        ServerPlayer alex = addPlayer();
        assertThat(during(
                        () -> server.getPlayerList().broadcastChatMessage(new PlayerChatMessage("hello"), alex, null)))
                .containsExactly("chat(Alex, hello)");
    }

    @Test
    void followsACarpetActionFromItsCommandToItsTick() {
        EntityPlayerActionPack actions = new EntityPlayerActionPack(addPlayer());
        var click = new BlockHitResult(null, Direction.UP, new net.minecraft.core.BlockPos(0, 1, 3), false);
        var use = new EntityPlayerActionPack.Action(
                player -> player.gameMode.useItemOn(player, level, ItemStack.EMPTY, null, click));
        assertThat(during(() -> actions.start(EntityPlayerActionPack.ActionType.USE, use)))
                .containsExactly("playerActionQueued(" + ALEX + ")");
        assertThat(during(actions::onUpdate))
                .startsWith("enterPlayerActions(" + ALEX + ")", "enterBlockUse(overworld, Alex, 0 1 3)")
                .endsWith("leave()", "leave()");
    }

    private static Actor facingSouth(UUID uuid) {
        return new Actor("Operator", uuid, "minecraft:overworld", new Vec3(0.5, 0, 0.5), new Vec3(0.5, 1.5, 0.5), 0, 0);
    }

    private void place(String state) {
        world.place(List.of(new PlacedBlock(AHEAD, state, Optional.empty())), Placement.SILENT);
    }

    private Entity entityAt(Entity entity, double z) {
        add(entity).snapTo(0.5, 1, z, 0, 0);
        return entity;
    }

    private String heldAfter(String stack) {
        return world.useItem(OPERATOR, AHEAD, Face.EAST, Nbt.write(Snbt.parseCompound(stack)))
                .held()
                .map(Views::snbt)
                .orElse("");
    }
}
