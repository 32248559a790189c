package hpcplay.module.transfer;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.transport.Payload;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What a repository offers.
 *
 * @param references each name with its object; an annotated tag's commit is under its name with "^{}" after it
 */
record RemoteRepository(Map<String, String> references, Optional<String> defaultBranch) {
    enum Sort {
        BRANCH,
        TAG,
        /** A commit, or a name that only the local repository can resolve. */
        OTHER
    }

    /** What a task's {@code version} stands for. The commit of an OTHER is its name. */
    record Version(Sort sort, String name, String commit) {}

    record Query(GitProgram program) implements Observation<RemoteRepository> {
        @Override
        public Shell script() {
            Shell list = program.git("ls-remote", "--symref")
                    .operands(program.repo(), "HEAD", "refs/heads/*", "refs/tags/*");
            return program.script(list);
        }

        @Override
        public Optional<Payload> stdin() {
            return program.stdin();
        }

        @Override
        public RemoteRepository parse(Reply reply) {
            program.requireInstalled(reply);
            if (!reply.succeeded()) throw HostFailure.missing("cannot reach the repository: " + reply.complaint());
            Map<String, String> references = new TreeMap<>();
            Optional<String> defaultBranch = Optional.empty();
            for (String line : reply.stdout().lines().toList()) {
                String[] parts = line.split("\t", 2);
                if (parts.length < 2) continue;
                if (!line.startsWith("ref: ")) references.put(parts[1], parts[0]);
                else if (parts[1].equals("HEAD")) defaultBranch = Optional.of(parts[0].replace("ref: refs/heads/", ""));
            }
            return new RemoteRepository(references, defaultBranch);
        }
    }

    /** HEAD is the branch that the checkout is on, or else the repository's default. */
    Version resolve(String version, Optional<String> currentBranch) {
        String name =
                version.equals("HEAD") ? currentBranch.or(this::defaultBranch).orElse(version) : version;
        String branch = references.get("refs/heads/" + name);
        if (branch != null) return new Version(Sort.BRANCH, name, branch);
        if (version.equals("HEAD")) {
            String head = references.get(name);
            if (head != null) return new Version(Sort.OTHER, head, head);
            throw HostFailure.missing("the repository has no branch '" + name + "'; name another as 'version'");
        }
        String tag = references.getOrDefault("refs/tags/" + name + "^{}", references.get("refs/tags/" + name));
        return tag == null ? new Version(Sort.OTHER, name, name) : new Version(Sort.TAG, name, tag);
    }

    /** Whether a bare repository has every branch and tag as it is here. */
    boolean isMirroredBy(Checkout bare) {
        return references.entrySet().stream()
                .filter(reference -> reference.getKey().matches("refs/(heads|tags)/[^^]*"))
                .allMatch(bare.references().entrySet()::contains);
    }
}
