package hpcplay.host.file;

import hpcplay.host.Observation;

/** A question about files, which a dry run answers from the files as they would be by now. */
public interface FileObservation<T> extends Observation<T> {
    T predict(PredictedFiles files);

    default boolean readsContentOf(HostPath path) {
        return false;
    }
}
