CFLAGS ?= -O2
PREFIX ?= /usr/local
FUZZ_SECONDS ?= 300
HUNT_SEED ?= 1
HUNT_GRIDS ?= 100000
LIMIT ?= 27
MAY_SKIP ?= true
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
PROOF_FLAGS ?= -O3 -march=native

# Where the programs go. `make sanitize` builds a second set elsewhere.
OUT = .
BUILD = $(OUT)/.build

BIN = $(DESTDIR)$(PREFIX)/bin
INSTALLED = "$(BIN)/unscramble" "$(BIN)/unscramble-judge"

VERSION := $(shell sed -n 's/^.define VERSION "\(.*\)"/\1/p' unscramble.c)
RELEASE = unscramble-$(VERSION)

WARNINGS = -Wall -Wextra -Wpedantic -Wshadow
STRICT = -std=c11 $(WARNINGS) -Wconversion
# Under -std=c11, gcc would call ffs in libc, which slows the search.
PRODUCT_FLAGS = -std=gnu11 $(WARNINGS) -Wconversion
TEST_FLAGS = -std=gnu11 $(WARNINGS) -D_XOPEN_SOURCE=700 $(CMOCKA_FLAGS)
CMOCKA_FLAGS = $(shell pkg-config --cflags cmocka 2>/dev/null)
CMOCKA_LIBS = $(shell pkg-config --libs cmocka 2>/dev/null || echo -lcmocka)
SANITIZERS = -g -O1 -fsanitize=address,undefined -fno-sanitize-recover=all
COMPILE = $(CC) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS)

# A step prints only what it makes. With V=1 it prints its command, and with -s nothing.
IS_SILENT = $(findstring s,$(filter-out --%,$(firstword -$(MAKEFLAGS))))
step = $(if $(filter 1,$(V)),,@$(if $(IS_SILENT),,echo '$(1) $@';))
BUILD_C = $(call step,CC) $(COMPILE)

EXAMPLES = examples/magic_square examples/closest_palindrome examples/golf_readable
SOURCES = unscramble.c $(EXAMPLES:=.c)
PROGRAMS = $(SOURCES:%.c=$(OUT)/%)
JUDGE = $(wildcard examples/judge/*.c examples/judge/*/*.c examples/judge/run/*/*.c)
JUDGE_HEADERS = $(wildcard examples/judge/*.h examples/judge/*/*.h examples/judge/*/*/*.h)
WRAPPERS = $(wildcard examples/judge/languages/wrappers/*.*)
EMBEDDED = $(patsubst examples/%,$(BUILD)/%.c,$(WRAPPERS) examples/judge/languages/code_pages.tsv)
JUDGE_OBJECTS = $(JUDGE:examples/%.c=$(BUILD)/%.o) $(EMBEDDED:.c=.o)
TEST_SOURCES = $(wildcard tests/*.c tests/*/*.c)
HEADERS = $(wildcard tests/*/*.h)
PROVER = $(wildcard tests/proof/*.c)
SCRIPTS = $(filter-out .ci/lint,$(wildcard .ci/* .ci/lint/templates examples/judge/*/*.sh tests/*/*.sh))
SUPPORT = $(patsubst tests/%.c,$(BUILD)/%.o,$(wildcard tests/support/*.c))
SUITES = $(patsubst tests/test_%.c,%,$(wildcard tests/test_*.c))
TESTS = $(SUITES:%=$(BUILD)/test_%)

.PHONY: all examples deps test sanitize lint lint-wrappers fuzz mutate mutate-check \
    bench hunt prove prove-report install uninstall dist clean
.SECONDARY: $(SUPPORT) $(TESTS) $(EMBEDDED)
.DELETE_ON_ERROR:

all: $(OUT)/unscramble $(OUT)/unscramble-judge

$(PROGRAMS): $(OUT)/%: %.c
	@mkdir -p $(@D)
	$(BUILD_C) $(PRODUCT_FLAGS) -o $@ $<

$(EXAMPLES:%=$(OUT)/%): examples/usage.h

$(BUILD)/judge/%.o: examples/judge/%.c $(JUDGE_HEADERS)
	@mkdir -p $(@D)
	$(BUILD_C) $(PRODUCT_FLAGS) -c -o $@ $<

$(BUILD)/judge/base/solver.o: unscramble.c

# The installed judge is one file, so each wrapper and table becomes a C array.
$(EMBEDDED): $(BUILD)/%.c: examples/% examples/judge/languages/embed.sh
	@mkdir -p $(@D)
	$(call step,EMBED) sh examples/judge/languages/embed.sh $< >$@

$(EMBEDDED:.c=.o): %.o: %.c $(JUDGE_HEADERS)
	$(BUILD_C) $(PRODUCT_FLAGS) -Iexamples/judge -c -o $@ $<

$(OUT)/unscramble-judge: $(JUDGE_OBJECTS)
	$(BUILD_C) -o $@ $^

examples: all $(PROGRAMS) examples/golf

# The golf entry leans on C89's implicit int and undeclared functions.
examples/golf: examples/golf.c
	$(BUILD_C) -std=gnu89 -w -o $@ $<

HAVE_CMOCKA = echo 'int main(void) { return 0; }' | \
    $(COMPILE) -x c -o /dev/null - $(CMOCKA_LIBS) 2>/dev/null

deps:
	@if $(HAVE_CMOCKA); then \
	    exit; \
	elif command -v apt-get >/dev/null; then \
	    echo 'Installing cmocka with apt-get.'; \
	    sudo=$$([ "$$(id -u)" = 0 ] || echo sudo); \
	    $$sudo apt-get update && $$sudo apt-get install -y libcmocka-dev; \
	else \
	    echo 'The tests need cmocka. Install the package cmocka, with pkg-config, as in' >&2; \
	    echo '"brew install cmocka pkg-config" or "pkg install cmocka pkgconf".' >&2; \
	    echo 'On Fedora it is libcmocka-devel, and on Alpine cmocka-dev.' >&2; \
	    exit 1; \
	fi

$(BUILD)/support/%.o: tests/support/%.c $(HEADERS)
	@mkdir -p $(@D)
	$(BUILD_C) $(TEST_FLAGS) -c -o $@ $<

$(BUILD)/test_%: tests/test_%.c $(SUPPORT) $(HEADERS) unscramble.c
	$(BUILD_C) $(TEST_FLAGS) -o $@ $< $(LINKED) $(SUPPORT) $(CMOCKA_LIBS)

$(BUILD)/careless: tests/entries/careless.c
	@mkdir -p $(@D)
	$(BUILD_C) $(TEST_FLAGS) -o $@ $<

$(BUILD)/test_scramble_suite: $(BUILD)/careless

JUDGE_UNITS = $(addprefix $(BUILD)/test_judge_,grids post_forms times)
$(JUDGE_UNITS): LINKED = $(filter-out %/main.o,$(JUDGE_OBJECTS))
$(JUDGE_UNITS): $(JUDGE_OBJECTS)
$(BUILD)/test_proof: LINKED = $(filter-out %/prove.c,$(PROVER))
$(BUILD)/test_proof: $(PROVER)
$(BUILD)/test_proof_records: $(BUILD)/prove

# GNU make 3.81, which macOS has, cannot keep each job's output together.
OUTPUT_SYNC = $(if $(filter output-sync,$(.FEATURES)),-O)

# Three suites build or run at a time.
# With `make -j deps test`, none may need cmocka before it is installed.
test: | $(filter deps,$(MAKECMDGOALS))
	@$(MAKE) --no-print-directory -j3 -k $(OUTPUT_SYNC) $(SUITES:%=run-%)
	@tests/support/languages.sh || $(MAY_SKIP)
	@PATH="$$PWD/$(OUT):$$PATH" tests/support/confines.sh || $(MAY_SKIP)
	@tests/support/namespaces.sh || $(MAY_SKIP)

run-%: examples $(BUILD)/test_%
	@CC="$(CC)" PATH="$$PWD/$(OUT):$$PWD/$(OUT)/examples:$$PWD/$(BUILD):$$PATH" \
	    $(BUILD)/test_$*

# A sanitizer's usual status, 1, would read as "unsolvable".
# The golf entry, and a solver for the judge's entries, are first built without them.
sanitize: all examples/golf
	ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99 \
	    $(MAKE) test OUT=.build/sanitize CFLAGS='$(SANITIZERS)'

lint: lint-wrappers
	clang-format --dry-run --Werror $(SOURCES) $(JUDGE) examples/*.h $(JUDGE_HEADERS) \
	    $(TEST_SOURCES) $(HEADERS)
	for source in $(SOURCES) $(JUDGE); do \
	    gcc $(STRICT) -Werror -O2 -c -o /dev/null $$source || exit; done
	clang $(STRICT) -Werror -fsyntax-only $(SOURCES) $(JUDGE)
	clang $(TEST_FLAGS) -Werror -fsyntax-only $(TEST_SOURCES)
	clang-tidy --quiet $(SOURCES) $(JUDGE) -- $(STRICT)
	clang-tidy --quiet $(TEST_SOURCES) -- $(TEST_FLAGS)
	shellcheck -x $(SCRIPTS)

lint-wrappers:
	flake8 $(filter %.py,$(WRAPPERS))
	mypy --strict --cache-dir=$(BUILD)/mypy $(filter %.py,$(WRAPPERS))
	rubocop --cache false --config .ci/lint/rubocop.yml $(filter %.rb,$(WRAPPERS))
	eslint --config .ci/lint/eslint.cjs .ci/lint/eslint.cjs $(filter %.cjs,$(WRAPPERS))
	checkstyle -c .ci/lint/checkstyle.xml $(filter %.java,$(WRAPPERS))
	javac -Xlint:all -Werror -d $(BUILD)/java $(filter %/Builder.java,$(WRAPPERS))
	perlcritic --stern $(filter %.pl,$(WRAPPERS))
	phpcs --standard=PSR12 --exclude=PSR1.Files.SideEffects $(filter %.php,$(WRAPPERS))
	luacheck --no-color $(filter %.lua,$(WRAPPERS))
	shellcheck $(filter %.bash,$(WRAPPERS))
	.ci/lint/templates examples/judge/languages/wrappers $(BUILD)/templates

fuzz: $(EMBEDDED)
	@mkdir -p $(BUILD)/corpus $(BUILD)/corpus-posts $(BUILD)/corpus-finder
	clang $(TEST_FLAGS) $(SANITIZERS) -fsanitize=fuzzer \
	    -o $(BUILD)/fuzz tests/fuzz/readers.c tests/support/batch.c
	$(BUILD)/fuzz -max_total_time=$(FUZZ_SECONDS) -artifact_prefix=$(BUILD)/ \
	    $(BUILD)/corpus examples/grids
	clang $(TEST_FLAGS) $(SANITIZERS) -fsanitize=fuzzer -o $(BUILD)/fuzz-posts \
	    tests/fuzz/posts.c examples/judge/posts/*.c examples/judge/base/*.c
	$(BUILD)/fuzz-posts -max_total_time=$(FUZZ_SECONDS) -artifact_prefix=$(BUILD)/ \
	    -dict=tests/fuzz/posts.dict $(BUILD)/corpus-posts tests/entries/shapes
	clang $(TEST_FLAGS) $(SANITIZERS) -fsanitize=fuzzer -Iexamples/judge -o $(BUILD)/fuzz-finder \
	    tests/fuzz/finder.c $(filter-out %/main.c,$(JUDGE)) $(EMBEDDED)
	$(BUILD)/fuzz-finder -max_total_time=$(FUZZ_SECONDS) -artifact_prefix=$(BUILD)/ -close_fd_mask=2 \
	    -dict=tests/fuzz/posts.dict $(BUILD)/corpus-finder tests/entries/shapes tests/entries/functions

mutate:
	tests/mutate/run.sh tests/mutate/changes.tsv $(BUILD)/mutate

mutate-check:
	tests/mutate/run.sh --check tests/mutate/changes.tsv $(BUILD)/mutate-check

$(BUILD)/bench/%: tests/bench/%.c $(HEADERS) unscramble.c
	@mkdir -p $(@D)
	$(BUILD_C) $(TEST_FLAGS) -o $@ $<

# Unoptimised, as the judge builds it.
$(BUILD)/bench/careless: tests/entries/careless.c
	@mkdir -p $(@D)
	cc -o $@ $<

bench: all $(addprefix $(BUILD)/bench/,bench empty judge careless)
	@$(BUILD)/bench/bench $(BUILD)/bench/empty $(BUILD)/bench/grids.txt \
	    $(OUT)/unscramble $(if $(BASELINE),'$(BASELINE)')
	@$(BUILD)/bench/judge $(BUILD)/bench/grids $(OUT)/unscramble $(OUT)/unscramble-judge \
	    tests/entries/careless.c $(BUILD)/bench/careless

hunt: $(BUILD)/bench/hunt
	$< $(HUNT_SEED) $(HUNT_GRIDS) tests/data/hard.tsv >$(BUILD)/bench/hunt.tsv
	@echo 'The slowest, then the longest (grid, moves, milliseconds):'
	@for key in 3,3n 2,2n; do sort -k $$key $(BUILD)/bench/hunt.tsv | tail -5; done

$(BUILD)/prove: $(PROVER) $(HEADERS) unscramble.c
	@mkdir -p $(@D)
	$(BUILD_C) $(TEST_FLAGS) $(PROOF_FLAGS) -o $@ $(PROVER)

# A run keeps records of its own, so that ours cannot stand in for its work.
# Huge pages, where glibc can get them, speed up the prover's scattered reads.
prove: RECORDS ?= $(BUILD)/records.tsv
prove: $(BUILD)/prove
	GLIBC_TUNABLES=glibc.malloc.hugetlb=1 $< '$(RECORDS)' '$(LIMIT)' '$(JOBS)'

prove-report: RECORDS ?= tests/proof/records.tsv
prove-report: $(BUILD)/prove
	@$< '$(RECORDS)'

# BusyBox may lack `install`. The rm keeps cp from writing through a link.
install: all
	mkdir -p "$(BIN)"
	rm -f $(INSTALLED)
	cp $(OUT)/unscramble $(OUT)/unscramble-judge "$(BIN)"
	chmod 755 $(INSTALLED)

uninstall:
	rm -f $(INSTALLED)

dist:
	rm -rf $(BUILD)/$(RELEASE)
	mkdir -p $(BUILD)/$(RELEASE)
	cp -R unscramble.c Makefile README.md LICENSE examples tests \
	    .ci .clang-format .clang-tidy $(BUILD)/$(RELEASE)
	$(MAKE) -C $(BUILD)/$(RELEASE) clean
	tar -czf $(RELEASE).tar.gz -C $(BUILD) $(RELEASE)

clean:
	rm -rf .build $(SOURCES:.c=) examples/golf unscramble-judge unscramble-*.tar.gz
