#!/usr/bin/perl -w # remark
exec"unscramble"
