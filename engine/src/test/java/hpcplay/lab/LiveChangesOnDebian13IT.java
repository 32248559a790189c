package hpcplay.lab;

import org.junit.jupiter.api.Tag;

@Tag("lab")
class LiveChangesOnDebian13IT extends LiveChangesStory {
    LiveChangesOnDebian13IT() {
        super(Cluster.DEBIAN_13);
    }
}
