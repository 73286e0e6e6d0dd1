package dev.tickproof.core.state;

import java.security.SecureRandom;
import java.util.Base64;
import java.util.regex.Pattern;

/** Makes and redacts tokens. They follow a fixed pattern, so any can be blanked from a text without knowing it. */
public final class Secrets {
    private static final String PREFIX = "tp_";
    private static final int RANDOM_CHARS = 43;
    private static final Pattern TOKEN = Pattern.compile(PREFIX + "[A-Za-z0-9_-]{" + RANDOM_CHARS + "}");
    private static final String BLANK = "[token]";

    private Secrets() {}

    public static String newToken() {
        byte[] random = new byte[32];
        new SecureRandom().nextBytes(random);
        return PREFIX + Base64.getUrlEncoder().withoutPadding().encodeToString(random);
    }

    public static boolean isToken(String text) {
        return TOKEN.matcher(text).matches();
    }

    public static String blank(String text) {
        return text.length() > RANDOM_CHARS && text.contains(PREFIX)
                ? TOKEN.matcher(text).replaceAll(BLANK)
                : text;
    }
}
