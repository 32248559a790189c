package hpcplay.host;

import hpcplay.host.file.HostPath;
import hpcplay.host.file.PredictedFiles;

/** A change to what is at one path. Each has the state that it starts from as {@code before}. */
public sealed interface FileChange extends Change permits WriteFile, MakeDirectory, MakeLink, SetAttributes, Remove {
    HostPath path();

    /** What is at the path before the change. */
    Snapshot from();

    /** What is there after it. */
    Snapshot to();

    /** Does to a dry run's picture of the files what the script does to the real ones. */
    void predict(PredictedFiles files);
}
