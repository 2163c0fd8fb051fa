package dev.unitgen.agent.disturb;

import dev.unitgen.agent.runtime.Clocks;
import dev.unitgen.agent.runtime.Machine;
import java.util.HashMap;
import java.util.Map;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** The methods of System and Runtime that have a static stand-in of the same name, and how to call it instead. */
final class StandIns {
    private static final String SYSTEM = "java/lang/System";
    private static final String RUNTIME = "java/lang/Runtime";

    private final Map<String, String> ownerByName = new HashMap<>();

    StandIns() {
        ownerByName.put("currentTimeMillis", Type.getInternalName(Clocks.class));
        ownerByName.put("nanoTime", Type.getInternalName(Clocks.class));
        ownerByName.put("getProperty", Type.getInternalName(Machine.class));
        ownerByName.put("getenv", Type.getInternalName(Machine.class));
        ownerByName.put("availableProcessors", Type.getInternalName(Machine.class));
    }

    boolean replace(String owner, String name) {
        return (owner.equals(SYSTEM) || owner.equals(RUNTIME)) && ownerByName.containsKey(name);
    }

    /** Redirects both calls and method references. */
    MethodVisitor redirecting(MethodVisitor out) {
        return new MethodVisitor(Opcodes.ASM9, out) {
            @Override
            public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
                if (replace(owner, name)) {
                    Handle standIn = standIn(owner, name, descriptor);
                    super.visitMethodInsn(Opcodes.INVOKESTATIC, standIn.getOwner(), name, standIn.getDesc(), false);
                } else {
                    super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
                }
            }

            @Override
            public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
                for (int i = 0; i < arguments.length; i++) {
                    if (arguments[i] instanceof Handle) {
                        Handle target = (Handle) arguments[i];
                        if (replace(target.getOwner(), target.getName())) {
                            arguments[i] = standIn(target.getOwner(), target.getName(), target.getDesc());
                        }
                    }
                }
                super.visitInvokeDynamicInsn(name, descriptor, bootstrap, arguments);
            }
        };
    }

    /** A Runtime receiver becomes the first parameter. */
    private Handle standIn(String owner, String name, String descriptor) {
        String parameters = owner.equals(RUNTIME) ? "(L" + RUNTIME + ";" + descriptor.substring(1) : descriptor;
        return new Handle(Opcodes.H_INVOKESTATIC, ownerByName.get(name), name, parameters, false);
    }
}
