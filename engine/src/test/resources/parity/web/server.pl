# A web server for the steps, on the host's own loopback. It needs only perl-base.
use strict;
use IO::Socket::INET;

my $listener = IO::Socket::INET->new(LocalAddr => '127.0.0.1:8080', Listen => 9, ReuseAddr => 1) or die $!;
$SIG{PIPE} = 'IGNORE';
my $old = 'Last-Modified: Wed, 01 Jan 2020 00:00:00 GMT';

sub slurp { open(my $file, '<:raw', shift) or return; local $/; return <$file> }
sub quoted { my $text = shift // return 'null'; $text =~ s/(["\\])/\\$1/g; $text =~ s/\n/\\n/g; return "\"$text\"" }

sub answer {
    my ($method, $path, $headers, $body) = @_;
    if ($path =~ m{^/private(/.*)}) {
        $path = $1;
        # alice:s3 c@r:et
        return ('401 Unauthorized', 'log in', 'WWW-Authenticate: Basic realm="lab"')
            if $headers->{authorization} ne 'Basic YWxpY2U6czMgY0ByOmV0';
    }
    if ($path =~ m{^/echo}) {
        my %told = (method => $method, path => $path, body => $body);
        $told{$_} = $headers->{$_} for qw(content-type user-agent x-token cookie authorization);
        my $json = join ', ', map { quoted($_) . ': ' . quoted($told{$_}) } sort keys %told;
        return ('200 OK', "{$json}", 'Content-Type: application/json; charset=utf-8', 'X-Twice: a', 'X-Twice: b');
    }
    return ('302 Found', 'moved', "Location: $1", 'Set-Cookie: session=42; Path=/') if $path =~ m{^/to(/.*)};
    return ('201 Created', '{"id": 7}', 'Content-Type: application/vnd.lab+json') if $path eq '/new';
    return ('200 OK', "named\n", 'Content-Disposition: attachment; filename="../given.txt"') if $path eq '/named';
    return ('200 OK', "caf\xe9", 'Content-Type: text/plain; charset=iso-8859-1') if $path eq '/latin';
    return ('200 OK', slurp('/srv/www/one.gz'), 'Content-Encoding: gzip') if $path eq '/packed';
    return ('200 OK', 'short', 'Content-Length: 99') if $path eq '/cut';
    return ('200 OK', "undated\n") if $path eq '/undated';
    my $content = slurp("/srv/www$path") // return ('404 Not Found', '{"error": "none"}', 'Content-Type: application/json');
    return $headers->{'if-modified-since'} ? ('304 Not Modified', '') : ('200 OK', $content, $old);
}

while (my $client = $listener->accept) {
    my ($method, $path) = split ' ', <$client>;
    my %headers;
    while (<$client>) { last unless /^([^:]+): *(.*)\r/; $headers{lc $1} = $2 }
    read($client, my $body, $headers{'content-length'} // 0);
    my ($status, $content, @more) = answer($method, $path, \%headers, $body);
    push @more, 'Content-Length: ' . length $content unless grep { /^Content-Length/ } @more;
    print $client join("\r\n", "HTTP/1.1 $status", 'Connection: close', @more, '', $method eq 'HEAD' ? '' : $content);
    close $client;
}
