package dev.unitgen.agent.load;

import java.io.File;
import java.io.IOException;

/** Classes rewritten by one profile and kept across reloads, with the tables that the profile's probes refer to. */
interface RewrittenClasses {
    /** Null for a class that this profile leaves as it is. */
    byte[] bytesOf(String className) throws IOException;

    /** The folder of a class that {@code bytesOf} has given. */
    File folderOf(String className);
}
