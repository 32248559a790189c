package hpcplay.lab;

import org.junit.jupiter.api.Tag;

@Tag("lab")
@Tag("slow")
class SiteOnDebian12IT extends SiteStory {
    SiteOnDebian12IT() {
        super(Cluster.DEBIAN_12, "22.05.8");
    }
}
