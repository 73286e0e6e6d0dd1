package dev.tickproof.core.rpc;

import dev.tickproof.core.ops.Peer;
import dev.tickproof.core.state.Grant;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Carries calls over RCON: a client uploads a request in pieces, then polls for the reply. Both are held in a ticket.
 * Only the server thread may use it.
 */
public final class RconTransport {
    private static final Pattern ADDRESS = Pattern.compile("(put|get) (\\S+) ([\\w-]{1,64}) (.*)", Pattern.DOTALL);
    private static final Pattern PIECE = Pattern.compile("(\\d{1,9}) (\\d{1,9}) ([A-Za-z0-9+/=]+)");
    private static final Pattern OFFSET = Pattern.compile("\\d{1,9}");
    private static final int MAX_UPLOAD_CHARS = Request.MAX_BYTES / 3 * 4;
    /** Small enough for one RCON packet, so the client need not detect where a reply of several packets ends. */
    private static final int REPLY_PIECE_CHARS = 3900;

    private static final int MAX_TICKETS = 1024;
    private static final long MAX_HELD_CHARS = 16 << 20;

    private final RequestIntake intake;
    private final Map<String, Ticket> tickets = new LinkedHashMap<>(16, 0.75f, true);

    public RconTransport(RequestIntake intake) {
        this.intake = intake;
    }

    /** Answers {@code put ...} or {@code get ...}. */
    public String handle(String arguments) {
        Matcher address = ADDRESS.matcher(arguments);
        if (!address.matches()) {
            return "<tp - error bad_request>";
        }
        Optional<Grant> grant = intake.authenticate(address.group(2));
        String answer;
        if (grant.isEmpty()) {
            intake.logDenial("rcon", "wrong token");
            answer = "error unauthorized";
        } else {
            String key = grant.get().name() + " " + address.group(3);
            answer = "put".equals(address.group(1))
                    ? put(key, grant.get(), address.group(4))
                    : get(key, address.group(4));
        }
        return "<tp " + address.group(3) + " " + answer + ">";
    }

    private String put(String key, Grant grant, String arguments) {
        Matcher piece = PIECE.matcher(arguments);
        if (!piece.matches() || Integer.parseInt(piece.group(2)) > MAX_UPLOAD_CHARS) {
            return "error bad_request";
        }
        int offset = Integer.parseInt(piece.group(1));
        int total = Integer.parseInt(piece.group(2));
        if (!tickets.containsKey(key)) {
            if (offset > 0) {
                return "error unknown_ticket";
            }
            makeRoom();
            tickets.put(key, new Ticket(total));
        }
        Ticket ticket = tickets.get(key);
        if (total != ticket.total
                || offset > ticket.received
                || offset + piece.group(3).length() > total) {
            return "error bad_request";
        }
        if (offset == ticket.received) {
            try {
                ticket.append(piece.group(3)).ifPresent(request -> intake.receive(request, grant, ticket));
            } catch (IllegalArgumentException notBase64) {
                tickets.remove(key);
                return "error bad_request";
            }
        }
        return "ok " + ticket.received;
    }

    private String get(String key, String arguments) {
        Ticket ticket = tickets.get(key);
        if (ticket == null) {
            return "error unknown_ticket";
        }
        if (ticket.reply == null) {
            return "pending";
        }
        int total = ticket.reply.length();
        if (!OFFSET.matcher(arguments).matches() || Integer.parseInt(arguments) > total) {
            return "error bad_request";
        }
        int offset = Integer.parseInt(arguments);
        return "data " + offset + " " + total + " "
                + ticket.reply.substring(offset, Math.min(total, offset + REPLY_PIECE_CHARS));
    }

    /** Drops the least recently used tickets. A client that loses its ticket can still resolve its call by id. */
    private void makeRoom() {
        long held = tickets.values().stream().mapToLong(Ticket::backlog).sum();
        Iterator<Ticket> oldest = tickets.values().iterator();
        while (tickets.size() >= MAX_TICKETS || (held > MAX_HELD_CHARS && tickets.size() > 1)) {
            held -= oldest.next().backlog();
            oldest.remove();
        }
    }

    private static final class Ticket implements Peer {
        private final int total;
        private StringBuilder upload = new StringBuilder();
        private int received;
        private volatile String reply;

        Ticket(int total) {
            this.total = total;
        }

        /** Returns the request once this piece completes it. */
        Optional<String> append(String piece) {
            received = upload.append(piece).length();
            if (received < total) {
                return Optional.empty();
            }
            byte[] request = Base64.getDecoder().decode(upload.toString());
            upload = new StringBuilder();
            return Optional.of(new String(request, StandardCharsets.UTF_8));
        }

        @Override
        public void send(String message) {
            reply = Base64.getEncoder().encodeToString(message.getBytes(StandardCharsets.UTF_8));
        }

        @Override
        public boolean takesNotifications() {
            return false;
        }

        @Override
        public boolean isOpen() {
            return true;
        }

        @Override
        public long backlog() {
            return upload.length() + (reply == null ? 0 : reply.length());
        }
    }
}
