#!/usr/bin/env -S -u HERE WORD="a b" TAIL=${HERE}x perl
exec"unscramble"if$ENV{WORD}eq"a b"&&$ENV{TAIL}=~/^\/.*x$/&&!$ENV{HERE}
