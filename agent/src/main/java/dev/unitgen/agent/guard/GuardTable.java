package dev.unitgen.agent.guard;

import static dev.unitgen.agent.patch.Code.argument;
import static dev.unitgen.agent.patch.Code.call;
import static dev.unitgen.agent.patch.Code.constant;
import static dev.unitgen.agent.patch.Code.field;
import static dev.unitgen.agent.patch.Code.invoke;
import static dev.unitgen.agent.patch.Code.self;
import static dev.unitgen.agent.patch.Methods.in;

import dev.unitgen.agent.patch.Code;
import dev.unitgen.agent.patch.Methods;
import dev.unitgen.agent.patch.Patch;
import dev.unitgen.agent.runtime.Checks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Every guard, one a row: the action it reports, its method in {@link Checks}, where it sits and what it inspects. */
public final class GuardTable {
    private static final String WRITES = "writes a file";
    private static final String CREATES = "creates a file";
    private static final String DELETES = "deletes a file";
    private static final String RENAMES = "renames a file";
    private static final String LINKS = "links a file";
    private static final String ATTRIBUTES = "changes a file's attributes";
    private static final String SOCKET = "opens a socket";
    private static final String NATIVE = "loads native code";
    private static final String PROPERTY = "changes a system property";
    private static final String SETTING = "changes a JVM-wide setting";

    private static final String FILE = "java/io/File";
    private static final String SYSTEM = "java/lang/System";
    private static final String RUNTIME = "java/lang/Runtime";
    private static final String PROVIDERS = "sun/nio/fs/UnixFileSystemProvider sun/nio/fs/WindowsFileSystemProvider";
    private static final String UNIX_VIEWS = "sun/nio/fs/UnixFileAttributeViews$Basic"
            + " sun/nio/fs/UnixFileAttributeViews$Posix sun/nio/fs/LinuxDosFileAttributeView"
            + " sun/nio/fs/LinuxUserDefinedFileAttributeView sun/nio/fs/UnixUserDefinedFileAttributeView"
            + " sun/nio/fs/BsdFileAttributeViews$Basic sun/nio/fs/BsdFileAttributeViews$Posix"
            + " sun/nio/fs/BsdFileAttributeViews$Unix";
    private static final String WINDOWS_VIEWS = "sun/nio/fs/WindowsFileAttributeViews$Basic"
            + " sun/nio/fs/WindowsFileAttributeViews$Dos sun/nio/fs/WindowsAclFileAttributeView"
            + " sun/nio/fs/WindowsUserDefinedFileAttributeView";
    private static final String VIEW_SETTERS =
            "setTimes setMode setOwners setOwner setAcl updateDosAttribute updateAttributes write delete";
    private static final String DIRECTORY_STREAM = "sun/nio/fs/UnixDirectoryStream";
    private static final String SECURE_STREAM = "sun/nio/fs/UnixSecureDirectoryStream";
    private static final String SECURE_VIEWS =
            SECURE_STREAM + "$BasicFileAttributeViewImpl " + SECURE_STREAM + "$PosixFileAttributeViewImpl";
    private static final String MAP_WRITERS = "put putAll putIfAbsent remove clear replace replaceAll merge compute"
            + " computeIfAbsent computeIfPresent";

    private final List<Patch> patches = new ArrayList<>();
    private final Set<String> actions = new LinkedHashSet<>();

    /** An open worker guards only its life and the user's files, and notes the use of sockets. */
    public GuardTable(boolean open) {
        row("calls System.exit", "exit", in(RUNTIME, "exit halt"), argument(0));
        files();
        network();
        if (!open) {
            processes();
            settings();
        }
    }

    public List<Patch> patches() {
        return patches;
    }

    public List<String> actions() {
        return new ArrayList<>(actions);
    }

    private void processes() {
        row("starts a process", "always", in("java/lang/ProcessImpl", "start"));
        row("ends a process", "always", in("java/lang/ProcessHandleImpl", "destroyProcess"));
        row("adds a shutdown hook", "byUser", in(RUNTIME, "addShutdownHook"));
        row(NATIVE, "byUser", in(SYSTEM + " " + RUNTIME, "load loadLibrary"));
        row(NATIVE, "byUser", in("java/lang/foreign/Linker", "nativeLinker"));
        row(NATIVE, "byUser", in("java/lang/foreign/SymbolLookup", "libraryLookup"));
        row(Checks.READS_INPUT, "standardInput", in("java/io/FileInputStream", "<init>(Ljava/io/FileD"), argument(0));
        row("starts too many threads", "thread", in("java/lang/Thread java/lang/VirtualThread", "start"), self());
    }

    private void files() {
        row(WRITES, "file", in("java/io/FileOutputStream", "open"), argument(0));
        row(WRITES, "randomAccess", in("java/io/RandomAccessFile", "open"), argument(0), argument(1));
        Methods channels = in(PROVIDERS, "newByteChannel newFileChannel newAsynchronousFileChannel");
        row(WRITES, "channel", channels, argument(0), argument(1));
        row(WRITES, "file", in(PROVIDERS, "copy"), argument(1));
        row(CREATES, "file", in(FILE, "createNewFile mkdir mkdirs"), self());
        Methods tempFiles = in(FILE, "createTempFile(Ljava/lang/String;Ljava/lang/String;L");
        row(CREATES, "tempFile", tempFiles, argument(2));
        patches.add(tempFiles.atExit(call(Checks.class, "createdTempFile")));
        row(CREATES, "file", in(PROVIDERS, "createDirectory"), argument(0));
        row(DELETES, "file", in(FILE, "delete deleteOnExit"), self());
        row(DELETES, "file", in(PROVIDERS, "implDelete"), argument(0));
        row(RENAMES, "files", in(FILE, "renameTo"), self(), argument(0));
        row(RENAMES, "files", in(PROVIDERS, "move"), argument(0), argument(1));
        row(LINKS, "files", in(PROVIDERS, "createLink"), argument(0), argument(1));
        row(LINKS, "file", in(PROVIDERS, "createSymbolicLink"), argument(0));
        row(ATTRIBUTES, "file", in(FILE, "setLastModified setReadOnly setWritable setReadable setExecutable"), self());
        row(ATTRIBUTES, "file", in(UNIX_VIEWS, VIEW_SETTERS), field("file", "Lsun/nio/fs/UnixPath;"));
        row(ATTRIBUTES, "file", in(WINDOWS_VIEWS, VIEW_SETTERS), field("file", "Lsun/nio/fs/WindowsPath;"));
        Code stream = field("ds", "L" + DIRECTORY_STREAM + ";");
        Code folder = invoke(DIRECTORY_STREAM, "directory", "()Lsun/nio/fs/UnixPath;");
        row(WRITES, "channelInFolder", in(SECURE_STREAM, "newByteChannel"), stream, folder, argument(0), argument(1));
        row(DELETES, "inFolder", in(SECURE_STREAM, "deleteFile deleteDirectory"), stream, folder, argument(0));
        row(RENAMES, "inFolder", in(SECURE_STREAM, "move"), stream, folder, argument(0));
        row(ATTRIBUTES, "always", in(SECURE_VIEWS, "setTimes setPermissions setOwners"));
        // Even reading them creates folders and starts a thread that writes.
        row("uses stored preferences", "always", in("java/util/prefs/Preferences", "userRoot systemRoot"));
    }

    private void network() {
        row(SOCKET, "socket", in("sun/nio/ch/Net sun/nio/ch/UnixDomainSockets", "socket serverSocket bind connect"));
        row(SOCKET, "socket", in("java/net/AbstractPlainSocketImpl", "create bind connect"));
        row(SOCKET, "socket", in("java/net/AbstractPlainDatagramSocketImpl", "create bind connect"));
        row(SOCKET, "socket", in("java/net/DatagramSocket sun/nio/ch/DatagramChannelImpl", "send"));
        row(SOCKET, "socket", in("java/net/InetAddress", "isReachable"));
        Methods lookUps = in("java/net/InetAddress", "getAllByName0 getLocalHost getHostFromNameService");
        row("looks up a host", "always", lookUps);
        Methods interfaces = in(
                "java/net/NetworkInterface",
                "getNetworkInterfaces networkInterfaces getByName getByIndex getByInetAddress");
        row("lists network interfaces", "byUser", interfaces);
    }

    private void settings() {
        row(PROPERTY, "setting", in(SYSTEM, "setProperties"));
        row(PROPERTY, "properties", in("java/util/Properties java/util/Hashtable", MAP_WRITERS), self());
        row("replaces a standard stream", "setting", in(SYSTEM, "setIn setOut setErr"));
        row("changes the default locale", "setting", in("java/util/Locale", "setDefault"));
        row("changes the default time zone", "setting", in("java/util/TimeZone", "setDefault"));
        row(SETTING, "setting", in(SYSTEM, "setSecurityManager"));
        row(SETTING, "setting", in("java/lang/Thread", "setDefaultUncaughtExceptionHandler"));
        row(SETTING, "setting", in("java/security/Security", "insertProviderAt addProvider removeProvider"));
        row(SETTING, "setting", in("java/security/Security", "setProperty"));
        row(SETTING, "setting", in("java/net/Authenticator java/net/ProxySelector", "setDefault"));
        row(SETTING, "setting", in("java/net/CookieHandler java/net/ResponseCache", "setDefault"));
        row(SETTING, "setting", in("java/net/URL", "setURLStreamHandlerFactory"));
        row(SETTING, "setting", in("javax/net/ssl/SSLContext", "setDefault"));
        Methods https = in("javax/net/ssl/HttpsURLConnection", "setDefaultHostnameVerifier setDefaultSSLSocketFactory");
        row(SETTING, "setting", https);
        row(SETTING, "setting", in("java/util/logging/LogManager", "reset readConfiguration updateConfiguration"));
    }

    private void row(String action, String check, Methods methods, Code... operands) {
        Code[] code = Arrays.copyOf(operands, operands.length + 2);
        code[operands.length] = constant(action);
        code[operands.length + 1] = call(Checks.class, check);
        patches.add(methods.atEntry(code));
        actions.add(action);
    }
}
