package dev.unitgen.agent.junit;

import dev.unitgen.agent.wire.Input;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the core's {@code Suite::encode} wrote: how the frameworks are to choose and run tests. */
public final class SuiteSettings {
    /** A test must match one entry of each list. Entries are tag expressions, categories or TestNG groups. */
    public final List<List<String>> includedTags = new ArrayList<>();

    public final List<String> excludedTags;
    /** The JUnit Platform's configuration parameters. */
    public final Map<String, String> parameters;
    /** TestNG's, which choose the tests if there are any. */
    public final List<String> suiteFiles;

    public final List<String> testClasses;

    final List<String> frameworks;
    final Map<String, String> systemProperties;
    final List<String> writableFolders;

    SuiteSettings(Input in) {
        frameworks = in.strings();
        for (int left = in.i32(); left > 0; left--) {
            includedTags.add(in.strings());
        }
        excludedTags = in.strings();
        parameters = map(in);
        systemProperties = map(in);
        suiteFiles = in.strings();
        testClasses = in.strings();
        writableFolders = in.strings();
    }

    private static Map<String, String> map(Input in) {
        String forkNumber = System.getProperty("surefire.forkNumber");
        Map<String, String> map = new HashMap<>();
        for (int left = in.i32(); left > 0; left--) {
            map.put(in.string(), in.string().replace("${surefire.forkNumber}", forkNumber));
        }
        return map;
    }
}
