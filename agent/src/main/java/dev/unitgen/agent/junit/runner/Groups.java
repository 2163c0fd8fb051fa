package dev.unitgen.agent.junit.runner;

import dev.unitgen.agent.junit.SuiteSettings;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;

/** Chooses tests by JUnit 4's categories or TestNG's groups. An entry may use AND, OR and NOT, without brackets. */
final class Groups {
    private static final String OR = "\\|+|\\s(?i:or)\\s";
    private static final String AND = "&+|\\s(?i:and)\\s";
    private static final String NOT = "^(!|(?i:not)\\s)";

    private Groups() {}

    static boolean admit(SuiteSettings settings, Collection<String> groups) {
        return settings.includedTags.stream().allMatch(entries -> fitAny(entries, groups))
                && !fitAny(settings.excludedTags, groups);
    }

    private static boolean fitAny(List<String> entries, Collection<String> groups) {
        return entries.stream()
                .flatMap(entry -> Arrays.stream(entry.split(OR)))
                .anyMatch(terms -> Arrays.stream(terms.split(AND)).allMatch(term -> fit(term.trim(), groups)));
    }

    /** A name is a regular expression, and a category's may lack its package. */
    private static boolean fit(String term, Collection<String> groups) {
        String name = term.replaceFirst(NOT, "").trim();
        Pattern pattern =
                Pattern.compile("(.*[.$])?" + name.replaceFirst("\\.class$", "").replace("$", "\\$"));
        return groups.stream().anyMatch(group -> pattern.matcher(group).matches()) == name.equals(term);
    }
}
