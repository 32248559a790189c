package hpcplay.lab;

import org.junit.jupiter.api.Tag;

@Tag("lab")
class SiteOnDebian13IT extends SiteStory {
    SiteOnDebian13IT() {
        super(Cluster.DEBIAN_13, "24.11.5");
    }
}
