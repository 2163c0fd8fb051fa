package dev.unitgen.agent.instrument.operator;

import dev.unitgen.agent.instrument.Code;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** {@code list.clear();} is removed. Its receiver and arguments are still evaluated. */
final class VoidCall implements Operator {
    @Override
    public String describe(Place place) {
        if (!Code.isVoidCall(place.instruction)) {
            return null;
        }
        MethodInsnNode call = (MethodInsnNode) place.instruction;
        return "removed call to " + call.owner + "::" + call.name;
    }

    @Override
    public void insert(Schema schema, AbstractInsnNode instruction, int mutant) {
        MethodInsnNode call = (MethodInsnNode) instruction;
        List<Type> operands = new ArrayList<>(Arrays.asList(Type.getArgumentTypes(call.desc)));
        if (call.getOpcode() != Opcodes.INVOKESTATIC) {
            operands.add(0, Type.getObjectType(call.owner));
        }
        schema.skip(call, operands, mutant);
    }
}
