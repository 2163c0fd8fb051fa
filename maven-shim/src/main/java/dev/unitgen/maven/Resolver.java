package dev.unitgen.maven;

import java.util.List;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;

/** Fetches jars through the project's own repositories, mirrors and proxies. */
final class Resolver {
    private final RepositorySystem system;
    private final RepositorySystemSession session;
    private final List<RemoteRepository> remotes;

    Resolver(RepositorySystem system, RepositorySystemSession session, List<RemoteRepository> remotes) {
        this.system = system;
        this.session = session;
        this.remotes = remotes;
    }

    /** The jar of group:artifact:version, followed by those it needs at run time. */
    String[] resolve(String coordinates) throws DependencyResolutionException {
        // As a child of an empty root it is treated like a project's dependency: its optional ones stay out.
        CollectRequest graph = new CollectRequest()
                .addDependency(new Dependency(new DefaultArtifact(coordinates), "runtime"))
                .setRepositories(remotes);
        return system.resolveDependencies(session, new DependencyRequest(graph, null)).getArtifactResults().stream()
                .map(result -> result.getArtifact().getFile().getAbsolutePath())
                .filter(path -> path.endsWith(".jar"))
                .toArray(String[]::new);
    }
}
