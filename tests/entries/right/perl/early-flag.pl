#!/usr/bin/perl -CS
exec"unscramble"
