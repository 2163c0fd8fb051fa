package dev.unitgen.agent.load;

import static dev.unitgen.agent.patch.Code.argument;
import static dev.unitgen.agent.patch.Code.call;
import static dev.unitgen.agent.patch.Code.intoArgument;
import static dev.unitgen.agent.patch.Methods.in;

import dev.unitgen.agent.patch.Code;
import dev.unitgen.agent.patch.Patch;
import dev.unitgen.agent.runtime.ProjectInUse;
import java.util.Arrays;
import java.util.List;

/** Sends the look-ups that libraries make by name to the project's loader of the moment. */
public final class LoadTable {
    private static final String CLASS = "java/lang/Class";

    private LoadTable() {}

    public static List<Patch> patches() {
        Code redirect = call(ProjectInUse.class, "insteadOf");
        return Arrays.asList(
                in(CLASS, "forName(Ljava/lang/String;Z").atEntry(argument(2), redirect, intoArgument(2)),
                in("java/util/ServiceLoader", "load(Ljava/lang/Class;Ljava/lang/ClassLoader;)")
                        .atEntry(argument(1), redirect, intoArgument(1)),
                in(CLASS, "forName(Ljava/lang/String;) forName(Ljava/lang/String;L")
                        .afterCall("getClassLoader", redirect));
    }
}
