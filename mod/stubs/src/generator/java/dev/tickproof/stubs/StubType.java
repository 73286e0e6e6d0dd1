package dev.tickproof.stubs;

import java.util.ArrayList;
import java.util.List;

/** One type of the member table, as Java source. */
final class StubType {
    private static final String NO_BEHAVIOUR = "throw new UnsupportedOperationException(\"stub\");";

    private final String kind;
    private final String name;
    private final String heritage;
    private final List<String> constants = new ArrayList<>();
    private final List<String> members = new ArrayList<>();
    private final List<StubType> nested = new ArrayList<>();

    /** {@code heritage} is what follows the name: type parameters and supertypes. */
    StubType(String kind, String name, String heritage) {
        this.kind = kind;
        this.name = name;
        this.heritage = heritage;
    }

    String name() {
        return name;
    }

    String packageName() {
        return name.substring(0, name.lastIndexOf('.'));
    }

    void declare(String declaration) {
        if (!declaration.contains(" ")) {
            constants.add(declaration);
        } else if (!declaration.contains(" calls ")) {
            members.add(declaration);
        }
    }

    void nest(StubType inner) {
        nested.add(inner);
    }

    String source() {
        List<String> lines = new ArrayList<>();
        if (kind.equals("enum")) {
            lines.add(String.join(", ", constants) + ";");
        } else if (kind.equals("class")) {
            // Lets a stub extend this one, and keeps the compiler from adding a constructor that the table lacks.
            lines.add("protected " + simpleName() + "(Void unlisted)" + constructorBody());
        }
        members.forEach(member -> lines.add(member + ending(member)));
        nested.forEach(inner -> lines.add(inner.source()));
        String body = String.join("\n", lines).indent(4);
        return modifiers() + kind + " " + simpleName() + heritage + " {\n" + body + "}\n";
    }

    private String modifiers() {
        boolean isAbstract = kind.equals("class") && members.stream().noneMatch(this::isConstructor);
        return "public " + (name.contains("$") ? "static " : "") + (isAbstract ? "abstract " : "");
    }

    private String ending(String member) {
        boolean inInterface = kind.equals("interface");
        if (!member.contains("(")) {
            return inInterface ? " = null;" : ";";
        }
        if (isConstructor(member)) {
            return constructorBody();
        }
        return inInterface && !member.startsWith("static ") ? ";" : " { " + NO_BEHAVIOUR + " }";
    }

    private String constructorBody() {
        String supertypes = heritage.replaceAll("<.*?>+", "");
        boolean extendsStub = supertypes.startsWith(" extends ") && !supertypes.equals(" extends Exception");
        return " { " + (extendsStub ? "super((Void) null); " : "") + NO_BEHAVIOUR + " }";
    }

    private boolean isConstructor(String member) {
        return member.contains(" " + simpleName() + "(");
    }

    private String simpleName() {
        return name.replaceAll(".*[.$]", "");
    }
}
