package hpcplay.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class NodeSetTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            node03 node01 node02 gpu1 node02; gpu1,node[01-03]
            n10 n9 n8 n12; n[8-10,12]
            n099 n100 n1 n01 n2; n[1-2,01,099-100]
            n9 n010; n[9,010]
            r10n1 r2n2 r2n1; r2n[1-2],r10n1
            head head1 head2 n1-ib n2-ib; head,head[1-2],n1-ib,n2-ib
            """)
    void folds(String names, String folded) {
        assertThat(NodeSet.fold(List.of(names.split(" ", -1)))).isEqualTo(folded);
        assertThat(NodeSet.unfold(folded)).hasSameElementsAs(List.of(names.split(" ", -1)));
    }

    @Test
    void anAbsurdRangeIsNotUnfolded() {
        assertThat(NodeSet.unfold("a[1-2],n[1-999999999]")).containsExactly("a1", "a2", "n[1-999999999]");
        assertThat(NodeSet.unfold("r[1-2]n[08-09]-ib")).containsExactly("r1n08-ib", "r1n09-ib", "r2n08-ib", "r2n09-ib");
    }
}
