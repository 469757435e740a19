#!/bin/sh
# The entries' languages that the tests use if they can.
#
#     languages.sh LANGUAGE    succeed if this machine has it
#     languages.sh             name those that it lacks, and fail if there are any
has() {
    case $1 in
    awk) awk 'BEGIN {}' ;;
    bash) bash -c '' ;;
    C) cc --version ;;
    C++) c++ --version ;;
    'gcc 12 for x86-64') gcc-12 -dumpmachine | grep '^x86_64-.*linux-gnu$' ;;
    Go) go version ;;
    Java) javac -version ;;
    JavaScript) node --version ;;
    jq) jq --version ;;
    Lua) lua -v ;;
    Perl) perl -v ;;
    PHP) php --version ;;
    Python) python3 -c '' ;;
    'Python 2') python2 -c '' ;;
    Ruby) ruby --version ;;
    'Ruby 3.4') ruby3.4 --version ;;
    Rust) rustc --version ;;
    *) false ;;
    esac >/dev/null 2>&1
}

if [ $# -gt 0 ]; then
    has "$1"
    exit
fi

missing=
for language in awk bash C++ 'gcc 12 for x86-64' Go Java JavaScript jq Lua \
    Perl PHP Python 'Python 2' Ruby 'Ruby 3.4' Rust; do
    has "$language" || missing=${missing:+$missing, }$language
done
if [ -n "$missing" ]; then
    echo "Not installed, so their tests are skipped: $missing."
    exit 1
fi
