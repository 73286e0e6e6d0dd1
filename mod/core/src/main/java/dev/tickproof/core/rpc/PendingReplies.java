package dev.tickproof.core.rpc;

import com.google.gson.JsonElement;
import dev.tickproof.core.ops.Peer;
import dev.tickproof.core.schema.Refusal;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The requests that wait for a reply, kept so that another thread can refuse them while the server thread hangs. */
final class PendingReplies {
    private final Set<Reply> pending = ConcurrentHashMap.newKeySet();

    Reply add(JsonElement id, Peer client) {
        Reply reply = new Reply(id, client);
        pending.add(reply);
        return reply;
    }

    void refuseAll(Refusal refusal) {
        pending.forEach(reply -> reply.send(Replies.error(reply.id, refusal)));
    }

    /** The way back for one request. Only the first message that is sent to it reaches the client. */
    final class Reply {
        private final JsonElement id;
        private final Peer client;

        private Reply(JsonElement id, Peer client) {
            this.id = id;
            this.client = client;
        }

        Peer client() {
            return client;
        }

        boolean isSent() {
            return !pending.contains(this);
        }

        void send(String message) {
            if (pending.remove(this)) {
                client.send(message);
            }
        }
    }
}
