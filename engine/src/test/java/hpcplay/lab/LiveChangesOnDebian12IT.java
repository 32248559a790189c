package hpcplay.lab;

import org.junit.jupiter.api.Tag;

@Tag("lab")
@Tag("slow")
class LiveChangesOnDebian12IT extends LiveChangesStory {
    LiveChangesOnDebian12IT() {
        super(Cluster.DEBIAN_12);
    }
}
