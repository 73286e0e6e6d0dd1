package dev.tickproof.fabric.link;

import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.constant.ClassDesc;

/** A field or a method as the calling code refers to it, which may be through a subclass of its owner. */
record Reference(String owner, String name, String descriptor) {
    static Reference of(MemberRefEntry entry) {
        return new Reference(
                entry.owner().asInternalName(),
                entry.name().stringValue(),
                entry.type().stringValue());
    }

    static String internalName(ClassDesc type) {
        String descriptor = type.descriptorString();
        return descriptor.substring(1, descriptor.length() - 1);
    }

    boolean isMethod() {
        return descriptor.startsWith("(");
    }

    @Override
    public String toString() {
        return owner.replace('/', '.') + "." + name + (isMethod() ? "" : ":") + descriptor;
    }
}
