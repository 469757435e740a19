#!/usr/bin/perl
# Call an entry that is a function: function.pl SOURCE returns|prints [GRID]...

# This comes first, so that the source sees no pragma and no variable of ours.
## no critic (RequireUseStrict RequireUseWarnings ProhibitStringyEval)
sub UnscrambleJudge::evaluate { return scalar eval shift }
## use critic

package UnscrambleJudge;

use strict;
use warnings;

sub contents {
    my ($path) = @_;
    open my $file, '<', $path or die "$path: $!\n";
    my $text = do { local $/ = undef; <$file> };
    close $file;
    return $text;
}

# Each function that the source defines by name, as [name, code], in their order.
sub named_functions {
    my ($source) = @_;
    my @functions;
    while ( $source =~ /sub\s+(\w+)|(\$\w+)\s*=\s*sub\b/gx ) {
        my ( $sub, $variable ) = ( $1, $2 );
        my $code = $variable ? evaluate($variable) : main->can($sub);
        push @functions, [ $variable // $sub, $code ] if ref $code eq 'CODE';
    }
    return @functions;
}

# Run the source, and find its last expression or else its last function.
sub run_source {
    my ($path) = @_;
    my $source = contents($path) =~ s/\A\xEF\xBB\xBF//rx;
    my $value  = evaluate(qq{#line 1 "$path"\n$source});
    die $@ if $@;    ## no critic (RequireCarping)

    my @named = named_functions($source);
    my $stands_alone = ref $value eq 'CODE'
      && !grep { $_->[0] =~ /\A\$/x && $_->[1] == $value } @named;
    return ( 'the last expression', $value ) if $stands_alone;
    return @named ? @{ $named[-1] } : 'no function';
}

sub tell_judge {
    my ( $path, $name ) = @_;
    open my $note, '>', $path =~ s{[^/]*\z}{called}rx or die "called: $!\n";
    printf {$note} '%s', $name;
    close $note;
    return;
}

# Golfers may end a call with an error. Unlike print, printf adds no separator.
sub ends_well {
    my ( $code, $grid, $mode ) = @_;
    my @moves;
    if ( !eval { @moves = $code->($grid); 1 } ) {
        printf {*STDERR} '%s', $@;
        return 0;
    }
    if ( $mode eq 'returns' ) {
        printf {*STDOUT} '%s', $_ // q{} for map { ref eq 'ARRAY' ? @{$_} : $_ } @moves;
    }
    return 1;
}

sub main {
    my ( $path, $mode, @later_grids ) = splice @ARGV;
    my $grid = contents('/dev/stdin');
    my ( $name, $code ) = run_source($path);
    tell_judge( $path, $name );
    return 0 if !$code;

    my $all_ended_well = ends_well( $code, $grid, $mode );
    for my $later (@later_grids) {
        printf {*STDOUT} '%s', "\0";
        STDOUT->flush;
        open STDIN, '<', $later or die "$later: $!\n";
        $all_ended_well &= ends_well( $code, contents($later), $mode );
    }
    return $all_ended_well ? 0 : 255;
}

exit main();
