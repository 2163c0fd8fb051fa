package dev.unitgen.agent.instrument.operator;

import dev.unitgen.agent.instrument.Code;
import dev.unitgen.agent.runtime.MutatedInts;
import dev.unitgen.agent.runtime.MutatedLongs;
import dev.unitgen.agent.runtime.MutatedReals;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;

/** The types that the JVM computes with, in the order of their opcodes. */
enum Numeric {
    INT("I", "integer", MutatedInts.class, Opcodes.ICONST_0),
    LONG("J", "long", MutatedLongs.class, Opcodes.LCONST_0),
    FLOAT("F", "float", MutatedReals.class, Opcodes.FCONST_0),
    DOUBLE("D", "double", MutatedReals.class, Opcodes.DCONST_0);

    final String type;
    final String word;
    final Class<?> helpers;
    /** The opcode that pushes zero. */
    final int zero;

    Numeric(String type, String word, Class<?> helpers, int zero) {
        this.type = type;
        this.word = word;
        this.helpers = helpers;
        this.zero = zero;
    }

    /** Takes an opcode's distance from its twin for ints. */
    static Numeric at(int offset) {
        return values()[offset];
    }

    static Numeric of(Type primitive) {
        return at(primitive.getOpcode(Opcodes.IADD) - Opcodes.IADD);
    }

    static boolean isNumber(Type type) {
        return type.getSort() >= Type.CHAR && type.getSort() <= Type.DOUBLE;
    }

    static boolean pushesZero(AbstractInsnNode instruction) {
        return Stream.of(values()).anyMatch(numeric -> Code.is(instruction, numeric.zero));
    }
}
