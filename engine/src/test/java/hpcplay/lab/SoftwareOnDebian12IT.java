package hpcplay.lab;

import org.junit.jupiter.api.Tag;

@Tag("lab")
@Tag("slow")
class SoftwareOnDebian12IT extends SoftwareStory {
    SoftwareOnDebian12IT() {
        super(Cluster.DEBIAN_12);
    }
}
