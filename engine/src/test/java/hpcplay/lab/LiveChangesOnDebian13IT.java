package hpcplay.lab;

import org.junit.jupiter.api.Tag;

@Tag("lab")
@Tag("slow")
class LiveChangesOnDebian13IT extends LiveChangesStory {
    LiveChangesOnDebian13IT() {
        super(Cluster.DEBIAN_13);
    }
}
