CFLAGS ?= -O2
PREFIX ?= /usr/local

VERSION := $(shell sed -n 's/^.define VERSION "\(.*\)"/\1/p' unscramble.c)
WARNINGS = -std=c11 -Wall -Wextra -Wpedantic -Wshadow -Wconversion
COMPILE = $(CC) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS)

.PHONY: all install uninstall clean

all: unscramble

unscramble: unscramble.c
	$(COMPILE) -o $@ $<

install: unscramble
	mkdir -p "$(DESTDIR)$(PREFIX)/bin"
	install -m 755 unscramble "$(DESTDIR)$(PREFIX)/bin/unscramble"

uninstall:
	rm -f "$(DESTDIR)$(PREFIX)/bin/unscramble"

clean:
	rm -rf .build unscramble
