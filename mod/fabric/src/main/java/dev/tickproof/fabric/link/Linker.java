package dev.tickproof.fabric.link;

import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeModel;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.reflect.AccessFlag;
import java.util.List;
import java.util.Optional;

/** Resolves the references of one of the mod's classes as the JVM and Mixin would, and reports those that fail. */
final class Linker {
    private static final String OPTIONAL_MIXINS = "dev/tickproof/fabric/mixin/optional/";

    private final ClassPath classes;
    private final ClassModel user;
    private final String userName;
    private final Report report;

    Linker(ClassPath classes, ClassModel user, Report report) {
        this.classes = classes;
        this.user = user;
        this.userName = user.thisClass().asInternalName();
        this.report = report;
    }

    /** Checks that a class which the code names exists and is accessible. */
    void useClass(String name) {
        if (!ClassPath.isInJdk(name)) {
            find(name)
                    .filter(model -> !model.flags().has(AccessFlag.PUBLIC) && !sharesPackage(name))
                    .ifPresent(_ -> problem(name.replace('/', '.'), "class is not public"));
        }
    }

    void useField(Reference field, boolean isStatic) {
        owner(field).ifPresent(owner -> use(owner, field, isStatic));
    }

    void useMethod(Reference method, boolean isStatic, boolean ofInterface) {
        owner(method).ifPresent(owner -> {
            if (owner.flags().has(AccessFlag.INTERFACE) == ofInterface) {
                use(owner, method, isStatic);
            } else {
                problem(method.owner().replace('/', '.'), ofInterface ? "is not an interface" : "is an interface");
            }
        });
    }

    /** A concrete class needs a body for each abstract method that it inherits. */
    void checkImplementsAll() {
        List<Member> members =
                classes.hierarchy(user).stream().flatMap(Member::declaredBy).toList();
        members.stream().filter(member -> member.has(AccessFlag.ABSTRACT)).forEach(wanted -> {
            report.resolved(wanted);
            if (members.stream()
                    .noneMatch(other ->
                            !other.has(AccessFlag.ABSTRACT) && other.matches(wanted.name(), wanted.descriptor()))) {
                problem(wanted.toString(), "abstract method is not implemented");
            }
        });
    }

    /** Checks a member that a mixin hooks or exposes. The class itself must declare it, with any access. */
    Optional<Member> target(Reference target, boolean isStatic) {
        return find(target.owner()).flatMap(owner -> resolve(List.of(owner), target, isStatic, "missing mixin target"));
    }

    /** Checks that the target method still makes the call that a mixin hooks. */
    void callSite(Member caller, Reference callee) {
        String name = caller + " calls " + callee;
        report.checked(name);
        find(callee.owner())
                .flatMap(owner -> lookUp(classes.hierarchy(owner), callee))
                .ifPresent(report::resolved);
        boolean found = caller.code().stream()
                .flatMap(CodeModel::elementStream)
                .anyMatch(step -> step instanceof InvokeInstruction call
                        && Reference.of(call.method()).equals(callee));
        if (!found) {
            problem(name, "missing call site");
        }
    }

    Optional<ClassModel> find(String name) {
        report.checked(name);
        Optional<ClassModel> model = classes.find(name);
        if (model.isEmpty()) {
            problem(name.replace('/', '.'), "missing class");
        }
        return model;
    }

    private Optional<ClassModel> owner(Reference member) {
        return member.owner().startsWith("[") || ClassPath.isInJdk(member.owner())
                ? Optional.empty()
                : find(member.owner());
    }

    private void use(ClassModel owner, Reference wanted, boolean isStatic) {
        List<ClassModel> candidates = wanted.name().equals("<init>") ? List.of(owner) : classes.hierarchy(owner);
        resolve(candidates, wanted, isStatic, wanted.isMethod() ? "missing method" : "missing field")
                .filter(member -> !isAccessible(member))
                .ifPresent(_ -> problem(wanted.toString(), "is not accessible"));
    }

    private Optional<Member> resolve(List<ClassModel> owners, Reference wanted, boolean isStatic, String ifMissing) {
        report.checked(wanted.toString());
        Optional<Member> member = lookUp(owners, wanted);
        member.ifPresent(report::resolved);
        if (member.isEmpty()) {
            problem(wanted.toString(), ifMissing);
        } else if (member.get().has(AccessFlag.STATIC) != isStatic) {
            problem(wanted.toString(), isStatic ? "is not static" : "is static");
        }
        return member;
    }

    private static Optional<Member> lookUp(List<ClassModel> owners, Reference wanted) {
        return owners.stream()
                .flatMap(Member::declaredBy)
                .filter(member -> member.matches(wanted.name(), wanted.descriptor()))
                .findFirst();
    }

    private boolean isAccessible(Member member) {
        return member.has(AccessFlag.PUBLIC)
                || sharesPackage(member.owner())
                || member.has(AccessFlag.PROTECTED)
                        && classes.hierarchy(user).stream()
                                .anyMatch(supertype ->
                                        supertype.thisClass().name().equalsString(member.owner()));
    }

    /** Only classes that were compiled together share a package, so the compiler has checked their access. */
    private boolean sharesPackage(String other) {
        return packageOf(other).equals(packageOf(userName));
    }

    private static String packageOf(String name) {
        return name.substring(0, name.lastIndexOf('/') + 1);
    }

    private void problem(String name, String problem) {
        report.add(new Report.Problem(name, problem, userName.replace('/', '.'), userName.startsWith(OPTIONAL_MIXINS)));
    }
}
