package dev.tickproof.fabric.link;

import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.AccessFlag;

/** Finds what a class's code refers to: classes, fields, methods, and the interface methods behind its lambdas. */
record CodeScanner(Linker linker, ClassModel model) {
    private static final ClassDesc LAMBDA_FACTORY = ClassDesc.of("java.lang.invoke.LambdaMetafactory");

    void scan() {
        for (PoolEntry entry : model.constantPool()) {
            if (entry instanceof ClassEntry type && !type.asSymbol().isArray()) {
                linker.useClass(type.asInternalName());
            }
        }
        model.methods().stream()
                .flatMap(method -> method.code().stream())
                .flatMap(CodeModel::elementStream)
                .forEach(this::scan);
        if (!model.flags().has(AccessFlag.ABSTRACT)) {
            linker.checkImplementsAll();
        }
    }

    private void scan(CodeElement step) {
        switch (step) {
            case FieldInstruction access ->
                linker.useField(
                        Reference.of(access.field()),
                        access.opcode() == Opcode.GETSTATIC || access.opcode() == Opcode.PUTSTATIC);
            case InvokeInstruction call ->
                linker.useMethod(Reference.of(call.method()), call.opcode() == Opcode.INVOKESTATIC, call.isInterface());
            case InvokeDynamicInstruction call
            when call.bootstrapMethod().owner().equals(LAMBDA_FACTORY) -> scanLambda(call);
            default -> {}
        }
    }

    private void scanLambda(InvokeDynamicInstruction lambda) {
        String type = Reference.internalName(lambda.typeSymbol().returnType());
        String descriptor = ((MethodTypeDesc) lambda.bootstrapArgs().get(0)).descriptorString();
        linker.useMethod(new Reference(type, lambda.name().stringValue(), descriptor), false, true);

        DirectMethodHandleDesc body =
                (DirectMethodHandleDesc) lambda.bootstrapArgs().get(1);
        boolean isStatic = body.kind() == DirectMethodHandleDesc.Kind.STATIC
                || body.kind() == DirectMethodHandleDesc.Kind.INTERFACE_STATIC;
        Reference method =
                new Reference(Reference.internalName(body.owner()), body.methodName(), body.lookupDescriptor());
        linker.useMethod(method, isStatic, body.isOwnerInterface());
    }
}
