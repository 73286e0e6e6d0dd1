package dev.tickproof.fabric.link;

import java.lang.classfile.AccessFlags;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeModel;
import java.lang.reflect.AccessFlag;
import java.util.Optional;
import java.util.stream.Stream;

/** A field or a method as its class declares it. */
record Member(String owner, String name, String descriptor, AccessFlags flags, Optional<CodeModel> code) {
    static Stream<Member> declaredBy(ClassModel model) {
        String owner = model.thisClass().asInternalName();
        Stream<Member> fields = model.fields().stream()
                .map(field -> new Member(
                        owner,
                        field.fieldName().stringValue(),
                        field.fieldType().stringValue(),
                        field.flags(),
                        Optional.empty()));
        Stream<Member> methods = model.methods().stream()
                .map(method -> new Member(
                        owner,
                        method.methodName().stringValue(),
                        method.methodType().stringValue(),
                        method.flags(),
                        method.code()));
        return Stream.concat(fields, methods);
    }

    boolean matches(String wantedName, String wantedDescriptor) {
        return name.equals(wantedName) && descriptor.equals(wantedDescriptor);
    }

    boolean has(AccessFlag flag) {
        return flags.has(flag);
    }

    Reference reference() {
        return new Reference(owner, name, descriptor);
    }

    @Override
    public String toString() {
        return reference().toString();
    }
}
