package dev.tickproof.core.audit;

import dev.tickproof.core.state.AtomicFiles;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The segments of an audit log, read by {@code seq}. Lines are in order, so a binary search needs no index. Any segment
 * but the latest may be deleted at any time.
 */
public final class LogFolder {
    private static final Pattern FILE_NAME = Pattern.compile("audit-(\\d{12})\\.jsonl");
    private static final Pattern LINE_START = Pattern.compile("\\{\"v\":(\\d{1,9}),\"seq\":(\\d{1,18}),");
    private static final int SCAN_BELOW_BYTES = 4096;

    private static final long SEGMENT_BYTES = 32 << 20;

    private final Path folder;
    private final long segmentBytes;
    private NavigableMap<Long, Path> segments;
    /** The segment being written. It stays open, so that it can be read even if its folder is taken away. */
    private RandomAccessFile latest;

    /** Receives each line, and returns false to stop the reading. */
    @FunctionalInterface
    public interface Visitor {
        boolean visit(long seq, String line);
    }

    /** The end of a log: its last whole line (empty in a new log), and any partial line that a crash left after it. */
    record Tail(long seq, byte[] line, byte[] torn) {}

    public LogFolder(Path folder) {
        this(folder, SEGMENT_BYTES);
    }

    LogFolder(Path folder, long segmentBytes) {
        this.folder = folder;
        this.segmentBytes = segmentBytes;
    }

    /** The size at which a segment is full. */
    long segmentBytes() {
        return segmentBytes;
    }

    /** Makes a segment together with its first line, so that a crash cannot leave one without a whole line. */
    Path create(long seq, String firstLine) throws IOException {
        Path path = folder.resolve(String.format(Locale.ROOT, "audit-%012d.jsonl", seq));
        AtomicFiles.writeDurable(path, (firstLine + "\n").getBytes(StandardCharsets.ISO_8859_1));
        segments().put(seq, path);
        release();
        latest = new RandomAccessFile(path.toFile(), "r");
        return path;
    }

    void release() throws IOException {
        if (latest != null) {
            latest.close();
            latest = null;
        }
    }

    /** Visits the whole lines after the given {@code seq}, in order. */
    public void read(long after, Visitor visitor) throws IOException {
        NavigableMap<Long, Path> files = segments();
        Long first = files.floorKey(after + 1);
        for (Path path : (first == null ? files : files.tailMap(first)).values()) {
            if (!readSegment(path, after, visitor)) {
                return;
            }
        }
    }

    /** Returns false if the visitor stopped the reading. */
    private boolean readSegment(Path path, long after, Visitor visitor) throws IOException {
        if (latest != null && path.equals(segments.lastEntry().getValue())) {
            return visit(latest, path, after, visitor);
        }
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
            return visit(file, path, after, visitor);
        } catch (FileNotFoundException e) {
            if (Files.exists(path)) {
                throw e;
            }
            return true;
        }
    }

    private static boolean visit(RandomAccessFile file, Path path, long after, Visitor visitor) throws IOException {
        LineCursor cursor = seek(file, path, after + 1);
        for (String line = cursor.next(); line != null; line = cursor.next()) {
            long seq = seqOf(line, path);
            if (seq > after && !visitor.visit(seq, line)) {
                return false;
            }
        }
        return true;
    }

    Tail tail() throws IOException {
        NavigableMap<Long, Path> files = segments();
        if (files.isEmpty()) {
            return new Tail(0, new byte[0], new byte[0]);
        }
        Path path = files.lastEntry().getValue();
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
            LineCursor cursor = seek(file, path, Long.MAX_VALUE);
            String last = "";
            for (String line = cursor.next(); line != null; line = cursor.next()) {
                last = line;
            }
            return new Tail(seqOf(last, path), last.getBytes(StandardCharsets.ISO_8859_1), cursor.unfinished());
        }
    }

    /** Returns a cursor at the start of a line, at or shortly before the one whose {@code seq} is wanted. */
    private static LineCursor seek(RandomAccessFile file, Path path, long wanted) throws IOException {
        long low = 0;
        long high = file.length();
        while (high - low > SCAN_BELOW_BYTES) {
            long middle = (low + high) >>> 1;
            LineCursor cursor = new LineCursor(file, middle);
            cursor.next();
            long start = cursor.position();
            String line = start < high ? cursor.next() : null;
            if (line != null && seqOf(line, path) <= wanted) {
                low = start;
            } else {
                high = middle;
            }
        }
        return new LineCursor(file, low);
    }

    private static long seqOf(String line, Path path) throws IOException {
        Matcher start = LINE_START.matcher(line);
        if (!start.lookingAt()) {
            throw new IOException(
                    path + " holds a line that is no audit event. Move its folder aside to begin a new log.");
        }
        if (Integer.parseInt(start.group(1)) > AuditLog.FORMAT_VERSION) {
            throw new IOException(path + " is in format version " + start.group(1) + ". Upgrade Tickproof.");
        }
        return Long.parseLong(start.group(2));
    }

    /** Lists the folder only once: no one else adds segments, and a long log has thousands. */
    private NavigableMap<Long, Path> segments() throws IOException {
        if (segments == null) {
            segments = list();
        }
        return segments;
    }

    private NavigableMap<Long, Path> list() throws IOException {
        NavigableMap<Long, Path> files = new TreeMap<>();
        if (Files.isDirectory(folder)) {
            try (Stream<Path> paths = Files.list(folder)) {
                paths.forEach(path -> {
                    Matcher name = FILE_NAME.matcher(path.getFileName().toString());
                    if (name.matches()) {
                        files.put(Long.parseLong(name.group(1)), path);
                    }
                });
            }
        }
        return files;
    }
}
