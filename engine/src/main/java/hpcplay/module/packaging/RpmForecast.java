package hpcplay.module.packaging;

import hpcplay.host.Difference;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What dnf or zypper would do, going by the index that the host has now.
 *
 * @param added new packages, which may be further versions of one such as the kernel
 * @param replacing upgrades, downgrades and reinstalls
 * @param others what happens to things that rpm does not list: groups, streams, patterns and patches
 * @param refusal why it cannot be done
 * @param partial whether a repository was left out, because its index was never fetched
 */
record RpmForecast(
        List<RpmPackage> added,
        List<RpmPackage> replacing,
        List<RpmPackage> removed,
        List<Difference.Note> others,
        Optional<String> refusal,
        boolean partial) {

    static RpmForecast nothing(Optional<String> refusal, boolean partial) {
        return new RpmForecast(List.of(), List.of(), List.of(), List.of(), refusal, partial);
    }

    List<RpmPackage> arriving() {
        return Stream.concat(added.stream(), replacing.stream()).toList();
    }
}
