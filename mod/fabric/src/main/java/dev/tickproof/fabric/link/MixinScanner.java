package dev.tickproof.fabric.link;

import java.lang.classfile.Annotation;
import java.lang.classfile.AnnotationElement;
import java.lang.classfile.AnnotationValue;
import java.lang.classfile.AttributedElement;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassModel;
import java.lang.classfile.FieldModel;
import java.lang.classfile.MethodModel;
import java.lang.reflect.AccessFlag;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds what a mixin's annotations name: classes, shadowed and exposed fields, hooked methods and hooked calls. */
record MixinScanner(Linker linker, ClassModel model) {
    private static final Pattern SELECTOR = Pattern.compile("(?:L([^;(]+);)?([^(]+)(\\(.*\\).+)");

    void scan() {
        annotations(model)
                .filter(annotation -> is(annotation, "Mixin"))
                .flatMap(MixinScanner::targetClasses)
                .filter(target -> linker.find(target).isPresent())
                .forEach(this::scan);
    }

    private static Stream<String> targetClasses(Annotation mixin) {
        return Stream.concat(
                values(mixin, "value")
                        .map(value -> Reference.internalName(((AnnotationValue.OfClass) value).classSymbol())),
                strings(mixin, "targets").map(name -> name.replace('.', '/')));
    }

    private void scan(String target) {
        for (FieldModel field : model.fields()) {
            if (annotations(field).anyMatch(annotation -> is(annotation, "Shadow"))) {
                Reference shadowed = new Reference(
                        target,
                        field.fieldName().stringValue(),
                        field.fieldType().stringValue());
                linker.target(shadowed, field.flags().has(AccessFlag.STATIC));
            }
        }
        for (MethodModel method : model.methods()) {
            annotations(method).forEach(annotation -> scan(target, method, annotation));
        }
    }

    private void scan(String target, MethodModel handler, Annotation annotation) {
        boolean isStatic = handler.flags().has(AccessFlag.STATIC);
        if (is(annotation, "Accessor")) {
            String type = handler.methodTypeSymbol().returnType().descriptorString();
            linker.target(
                    new Reference(target, strings(annotation, "value").findAny().orElseThrow(), type), isStatic);
        } else if (is(annotation, "Inject") || is(annotation, "WrapMethod") || is(annotation, "WrapOperation")) {
            strings(annotation, "method")
                    .flatMap(selector -> linker.target(parse(selector, target), isStatic).stream())
                    .forEach(hooked ->
                            hookedCalls(annotation).forEach(call -> linker.callSite(hooked, parse(call, target))));
        } else {
            throw new IllegalStateException("The link check cannot read " + annotation.className() + " yet");
        }
    }

    private static Stream<String> hookedCalls(Annotation injector) {
        return values(injector, "at")
                .flatMap(at -> strings(((AnnotationValue.OfAnnotation) at).annotation(), "target"));
    }

    private static Reference parse(String selector, String defaultOwner) {
        Matcher parts = SELECTOR.matcher(selector);
        if (!parts.matches()) {
            throw new IllegalStateException("The mixin target " + selector + " needs its full descriptor");
        }
        return new Reference(Objects.requireNonNullElse(parts.group(1), defaultOwner), parts.group(2), parts.group(3));
    }

    private static Stream<Annotation> annotations(AttributedElement element) {
        return Stream.concat(
                element.findAttribute(Attributes.runtimeVisibleAnnotations()).stream()
                        .flatMap(found -> found.annotations().stream()),
                element.findAttribute(Attributes.runtimeInvisibleAnnotations()).stream()
                        .flatMap(found -> found.annotations().stream()));
    }

    private static boolean is(Annotation annotation, String simpleName) {
        return annotation.classSymbol().displayName().equals(simpleName);
    }

    private static Stream<String> strings(Annotation annotation, String name) {
        return values(annotation, name).map(value -> ((AnnotationValue.OfString) value).stringValue());
    }

    /** An element's value, or its values if it is an array. */
    private static Stream<AnnotationValue> values(Annotation annotation, String name) {
        return annotation.elements().stream()
                .filter(element -> element.name().equalsString(name))
                .map(AnnotationElement::value)
                .flatMap(value ->
                        value instanceof AnnotationValue.OfArray array ? array.values().stream() : Stream.of(value));
    }
}
