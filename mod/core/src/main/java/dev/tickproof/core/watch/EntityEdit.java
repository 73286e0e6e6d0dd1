package dev.tickproof.core.watch;

import dev.tickproof.core.audit.EventType;
import dev.tickproof.core.cause.Causes;
import dev.tickproof.core.cause.Link;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.core.nbt.Nbt;
import dev.tickproof.core.view.Views;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Logs what one command does to the data of followed entities. The game has no hook for that, so their data is
 * compared. That is slow, and is done only for the entities that the command can name.
 */
final class EntityEdit {
    private static final Pattern NAMES_ANY = Pattern.compile("@[aenprs]|\\bfunction\\b");
    /** The game takes a UUID without its leading zeros too. */
    private static final Pattern ONE_UUID = Pattern.compile("\\b\\p{XDigit}{1,12}(-\\p{XDigit}{1,12}){4}\\b");
    /** A change of these has an event of its own. */
    private static final Set<String> TOLD_ELSEWHERE = Set.of("Pos", "Motion");

    private static final int MAX_UUID_LENGTH = 36;

    private final Map<UUID, FollowedEntity> followed;
    private final Map<FollowedEntity, byte[]> before = new LinkedHashMap<>();

    EntityEdit(String command, Map<UUID, FollowedEntity> followed) {
        this.followed = followed;
        if (!followed.isEmpty()) {
            namedBy(command).forEach(each -> before.put(each, each.entity.nbt()));
        }
    }

    void finish(Causes causes, Link command, InventoryRecorder inventories) {
        before.forEach((each, old) -> {
            // A teleport also sets the rotation and whether it is on the ground, and is an event already.
            if (followed.get(each.entity.uuid()) != each || each.teleportedBy == command) {
                return;
            }
            List<String> changed = changedKeys(old, each.entity.nbt());
            // A donkey's items, unlike a cart's, have no other event.
            boolean told = changed.equals(List.of("Items")) && each.entity.inventoryStamp() != 0;
            if (!changed.isEmpty() && !told) {
                each.edit = causes.logged(
                        EventType.ENTITY_DATA_CHANGE,
                        command,
                        Json.extend(Views.entityWithData(each.entity), "changed", changed));
                if (changed.contains("Item")) {
                    inventories.itemEdited(each.entity, each.edit);
                }
            }
        });
    }

    private Collection<FollowedEntity> namedBy(String command) {
        if (NAMES_ANY.matcher(command).find()) {
            return followed.values();
        }
        return ONE_UUID.matcher(command)
                .results()
                .filter(match -> match.group().length() <= MAX_UUID_LENGTH)
                .map(match -> followed.get(UUID.fromString(match.group())))
                .filter(Objects::nonNull)
                .toList();
    }

    private static List<String> changedKeys(byte[] before, byte[] after) {
        if (Arrays.equals(before, after)) {
            return List.of();
        }
        CompoundTag old = Nbt.read(before);
        CompoundTag now = Nbt.read(after);
        return Stream.concat(old.keys().stream(), now.keys().stream())
                .distinct()
                .filter(key -> !TOLD_ELSEWHERE.contains(key) && !Objects.equals(old.get(key), now.get(key)))
                .sorted()
                .toList();
    }
}
