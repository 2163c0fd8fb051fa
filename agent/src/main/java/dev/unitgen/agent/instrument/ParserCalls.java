package dev.unitgen.agent.instrument;

import dev.unitgen.agent.runtime.Operands;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Probes the calls that hand a text to a regular expression or to one of the JDK's parsers. */
final class ParserCalls {
    private static final String SHAPE = "(Ljava/lang/Object;Ljava/lang/Object;I)V";

    /** For each parser, a regular expression for some of the texts that it accepts. */
    private static final Map<String, String> FORMATS = new HashMap<>();

    static {
        String date = "20[0-3][0-9]-0[1-9]-[12][0-8]";
        String time = "[01][0-9]:[03]0:00";
        format("-?[0-9]{1,2}", "lang/Integer.parseInt lang/Integer.valueOf lang/Integer.decode lang/Long.parseLong");
        format("-?[0-9]{1,2}", "lang/Long.valueOf lang/Long.decode lang/Short.parseShort lang/Byte.parseByte");
        format("-?[0-9]{1,2}", "math/BigInteger.<init>");
        format("-?[0-9]{1,2}(\\.5)?", "lang/Double.parseDouble lang/Double.valueOf lang/Float.parseFloat");
        format("-?[0-9]{1,2}(\\.5)?", "lang/Float.valueOf math/BigDecimal.<init>");
        format("true|false", "lang/Boolean.parseBoolean lang/Boolean.valueOf");
        format("java\\.lang\\.String", "lang/Class.forName");
        format("UTF-8|US-ASCII", "nio/charset/Charset.forName nio/charset/Charset.isSupported");
        format("https?://example\\.com(:80)?(/a)?(\\?b=c)?", "net/URL.<init> net/URI.<init> net/URI.create");
        format("0{8}-0000-0000-0000-0{11}1", "util/UUID.fromString");
        format("EUR|USD", "util/Currency.getInstance");
        format("UTC|Europe/Paris", "time/ZoneId.of util/TimeZone.getTimeZone");
        format(date, "time/LocalDate.parse");
        format(time, "time/LocalTime.parse");
        format(date + "T" + time, "time/LocalDateTime.parse");
        format(date + "T" + time + "Z", "time/Instant.parse time/ZonedDateTime.parse time/OffsetDateTime.parse");
        format("PT[1-9][SMH]", "time/Duration.parse");
    }

    private ParserCalls() {}

    private static void format(String texts, String parsers) {
        for (String parser : parsers.split(" ")) {
            FORMATS.put("java/" + parser, texts);
        }
    }

    static void probe(MethodNode method, MethodInsnNode call, int site) {
        Type[] types = Type.getArgumentTypes(call.desc);
        if (types.length == 0 || !types[0].getClassName().matches("java\\.lang\\.(String|CharSequence)")) {
            return;
        }
        String name = call.owner + "." + call.name;
        String format = FORMATS.get(name);
        if (format != null) {
            insert(method, call, site, arguments -> arguments.code.push(format), 0);
        } else if (name.equals("java/util/regex/Pattern.matcher")) {
            insert(method, call, site, arguments -> arguments.code.op(Opcodes.DUP), 0);
        } else if (name.equals("java/util/regex/Pattern.matches")) {
            insert(method, call, site, arguments -> arguments.load(0), 1);
        } else if (name.matches("java/lang/String\\.(matches|replaceAll|replaceFirst)")) {
            Arguments.probeBefore(method, call, arguments -> {
                arguments.code.op(Opcodes.DUP);
                arguments.load(0).op(Opcodes.SWAP).push(site).call(Operands.class, "match", SHAPE);
            });
        }
    }

    private static void insert(
            MethodNode method, MethodInsnNode call, int site, Consumer<Arguments> pushPattern, int text) {
        Arguments.probeBefore(method, call, arguments -> {
            pushPattern.accept(arguments);
            arguments.load(text).push(site).call(Operands.class, "match", SHAPE);
        });
    }
}
