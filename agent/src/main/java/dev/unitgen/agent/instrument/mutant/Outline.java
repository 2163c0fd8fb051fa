package dev.unitgen.agent.instrument.mutant;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** The sites of a class, ranked as the source shows them: those of a lambda stand where the lambda is made. */
final class Outline {
    final Map<MethodNode, List<Site>> sites = new HashMap<>();
    private final ClassNode owner;

    Outline(ClassNode owner) {
        this.owner = owner;
        for (MethodNode host : Methods.hosts(owner)) {
            add(host, host.name, new HashMap<>());
        }
    }

    private void add(MethodNode method, String host, Map<String, List<Integer>> peers) {
        // A lambda in a field's initialiser is made by each constructor, and must be counted in each.
        List<Site> own = Sites.of(owner, method);
        sites.putIfAbsent(method, own);
        for (Site site : own) {
            site.host = host;
            site.peers = peers.computeIfAbsent(site.symbol, symbol -> new ArrayList<>());
            site.rank = site.peers.size();
            site.peers.add(site.line);
            if (site.symbol.equals(Sites.LAMBDA)) {
                addLambda(site, host, peers);
            }
        }
    }

    private void addLambda(Site maker, String host, Map<String, List<Integer>> peers) {
        MethodNode lambda = Methods.lambdaMadeBy(owner, maker.instruction());
        add(lambda, host, peers);
        if (sites.get(lambda).stream().noneMatch(site -> site.symbol.equals(Sites.RETURN))) {
            // The source cannot tell whether `x -> f(x)` returns a value, so every lambda counts as returning.
            peers.computeIfAbsent(Sites.RETURN, symbol -> new ArrayList<>()).add(maker.line);
        }
        for (AbstractInsnNode copy : maker.copies) {
            MethodNode twin = Methods.lambdaMadeBy(owner, copy);
            if (twin != lambda) {
                add(twin, host, new HashMap<>());
            }
        }
    }
}
