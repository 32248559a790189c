package hpcplay.module.packaging;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.Map;
import java.util.TreeMap;

/** The questions that a package has in debconf's database, by name. */
record DebconfAnswers(String owner) implements Observation<Map<String, DebconfAnswers.Answer>> {
    record Answer(String value, boolean password, boolean seen) {
        String shown() {
            return password ? "(password omitted)" : value;
        }
    }

    // debconf-show hides passwords, and debconf-get-selections is in a package that few hosts have.
    private static final String PERL = """
            use Debconf::Db; use Debconf::Template; use Debconf::Question;
            Debconf::Db->load(readonly => "true");
            my $all = Debconf::Question->iterator;
            while (my $one = $all->iterate) {
              next unless grep { $_ eq $ARGV[0] } split /, /, $one->owners;
              print map { ($_ // "") . "\\0" } $one->name, scalar $one->value, scalar $one->type, scalar $one->flag("seen");
            }""";

    @Override
    public Shell script() {
        return Shell.script("LC_ALL=C exec perl -e {} -- {}", PERL, owner);
    }

    @Override
    public Map<String, Answer> parse(Reply reply) {
        if (!reply.succeeded())
            throw HostFailure.missing(
                    "cannot read debconf's database; is the package debconf there? " + reply.complaint());
        String[] fields = reply.stdout().split("\0", -1);
        Map<String, Answer> answers = new TreeMap<>();
        for (int i = 0; i + 3 < fields.length; i += 4)
            answers.put(
                    fields[i],
                    new Answer(fields[i + 1], fields[i + 2].equals("password"), fields[i + 3].equals("true")));
        return answers;
    }
}
