package dev.tickproof.fabric.link;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** What a link check found. */
final class Report {
    private final Set<String> checked = new HashSet<>();
    private final Set<String> resolved = new TreeSet<>();
    private final Map<String, Problem> problems = new TreeMap<>();

    /** One reference that fails. If it is {@code optional}, the mod still runs, without one capability. */
    record Problem(String name, String problem, String usedBy, boolean optional) {
        String toJson() {
            return "{\"name\": %s, \"problem\": %s, \"used_by\": %s, \"optional\": %s}"
                    .formatted(quote(name), quote(problem), quote(usedBy), optional);
        }
    }

    void checked(String name) {
        checked.add(name);
    }

    void resolved(Member member) {
        resolved.add(member.toString());
    }

    /** Keeps one problem for each name, a required one if there is any. */
    void add(Problem problem) {
        problems.merge(problem.name(), problem, (first, next) -> first.optional() ? next : first);
    }

    /** Returns the members that references resolved to. */
    Set<String> resolved() {
        return resolved;
    }

    List<Problem> problems() {
        return List.copyOf(problems.values());
    }

    boolean ok() {
        return problems.values().stream().allMatch(Problem::optional);
    }

    String toJson() {
        String list = problems.values().stream()
                .map(problem -> "\n  " + problem.toJson())
                .collect(Collectors.joining(","));
        return "{\"version\": 1, \"ok\": " + ok() + ", \"checked\": " + checked.size() + ", \"problems\": [" + list
                + "]}";
    }

    /** Every name comes from the mod's own classes, so none needs escaping. */
    private static String quote(String text) {
        return '"' + text + '"';
    }
}
