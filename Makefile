# make            build/gravsim
# make libs       libgravsim and libgravsim-core, static and shared
# make dll        gravsim-core.dll and its static library, with MinGW as CC; see gravsim(3)
# make test       every test; ONLY=WORD runs those whose path has that word in it, and EXCEPT="NAME ..."
#                 leaves out those of these names
# make coverage   the share of the lines of lib/ that the tests run
# make pin        accepts a change of results as the new hash of tests/sim/everything.yaml
# make lint       formatting and static analysis; FILES="a.c b.h" narrows it, and `make format`
# make bench      the benchmarks, beside Embree, Bullet and Recast
# make install    under PREFIX, staged in DESTDIR; also uninstall, dist and deb
#
# BUILD=DIR keeps builds with other settings apart. SANITIZE=address,undefined turns sanitizers on,
# and WERROR=1 makes warnings errors. WIDTH=128 or 256 caps the vector width, which is otherwise
# chosen at run time.

BUILD ?= build
PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
CFLAGS ?= -O2 -g
WIDTH ?= 512
VERSION := $(shell sed -n 's/.*GS_VERSION "\(.*\)"/\1/p' lib/include/gravsim.h)
ABI := 1

.PHONY: all libs dll test coverage pin lint format bench install uninstall dist deb clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(BUILD)/gravsim

# Compiling

WARNINGS := -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes \
    -Wmissing-prototypes -Wformat=2 -Wvla -Wundef -Wdouble-promotion \
    -Wno-missing-field-initializers $(if $(WERROR),-Werror)
# Results must not depend on the compiler or the processor, so multiply-adds are never fused.
LANGUAGE := -std=c11 -D_DEFAULT_SOURCE -D_DARWIN_C_SOURCE -D_XOPEN_SOURCE=700 -ffp-contract=off \
    -fno-math-errno -Ilib -Ilib/include -Itests -DGS_MAX_WIDTH=$(WIDTH)
# Left to pair up the doubles of a vector, compilers load two at once that were stored one by one,
# which stalls.
CODE := -fPIC -fvisibility=hidden -fno-semantic-interposition -fno-tree-slp-vectorize
SANITIZERS := $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all)
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(CODE) $(SANITIZERS) -pthread -MMD -MP $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) $(SANITIZERS) -pthread $(CFLAGS) $(LDFLAGS)

MACHINE := $(shell $(CC) -dumpmachine)
ifneq ($(findstring mingw,$(MACHINE)),)
# On Windows, GCC spills wide vectors to a stack that it has not aligned for them.
CODE += -Wa,-muse-unaligned-vector-move
# Snapshots pass between systems, so bit-fields are laid out as elsewhere. None is public.
CODE += -mno-ms-bitfields
# MinGW's isnan and the like have a branch for floats, which this flags though it is not taken.
WARNINGS += -Wno-float-conversion
endif

# A *_wide.c file is compiled once for each vector width; see lib/base/wide.h.
WIDTHS := $(sort 128 $(if $(filter x86_64-%,$(MACHINE)),$(WIDTH:512=256) $(WIDTH)))
WIDTH_FLAGS_256 := -mavx2 -mbmi -mbmi2
WIDTH_FLAGS_512 := -mavx512dq -mavx512vl -mbmi -mbmi2

objects = $(patsubst %.c,$(BUILD)/%.o,$(filter-out %_wide.c,$1)) \
    $(foreach width,$(WIDTHS),$(patsubst %.c,$(BUILD)/%.$(width).o,$(filter %_wide.c,$1)))
objects_in = $(call objects,$(wildcard $(addsuffix /*.c,$1)))

$(BUILD)/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(COMPILE) -c $< -o $@

# Draco has only a C++ interface. The C compiler's driver builds it, so that CC alone chooses both.
$(BUILD)/lib/%.o: lib/%.cpp Makefile
	@mkdir -p $(@D)
	$(CC) -std=c++17 -Ilib -Wall -Wextra $(if $(WERROR),-Werror) $(CODE) -fno-rtti $(SANITIZERS) \
	    -MMD -MP $(CPPFLAGS) $(CFLAGS) -c $< -o $@

# The replay page is kept in the program, as two strings.
PAGE := lib/tools/replay/page
PAGE_SCRIPTS := $(addprefix $(PAGE)/,capture.js looks.js stage.js events.js routes.js view.js player.js)
c_string = echo 'extern const unsigned char $1[]; const unsigned char $1[] = {'; \
    cat $2 | od -A n -v -t u1 | sed 's/[0-9][0-9]*/&,/g'; echo '0};'
$(BUILD)/page_text.c: $(PAGE)/page.html $(PAGE_SCRIPTS) Makefile
	@mkdir -p $(@D)
	{ $(call c_string,gs_page_markup,$<); $(call c_string,gs_page_script,$(PAGE_SCRIPTS)); } >$@
$(BUILD)/page_text.o: $(BUILD)/page_text.c
	$(COMPILE) -c $< -o $@

define wide_rule
$$(BUILD)/%.$1.o: %.c Makefile
	@mkdir -p $$(@D)
	$$(COMPILE) -DGS_WIDTH=$1 $$(WIDTH_FLAGS_$1) -c $$< -o $$@
endef
$(foreach width,$(WIDTHS),$(eval $(call wide_rule,$(width))))

-include $(shell find $(addprefix $(BUILD)/,cli lib tests) -name '*.d' 2>/dev/null)

# The libraries and the program

CORE := $(call objects_in,lib/base lib/core/*)
LOADER := $(call objects_in,lib/load/*) $(BUILD)/lib/load/model/draco.o
TOOLS := $(call objects_in,lib/tools/*) $(BUILD)/page_text.o
LIBS_gravsim-core := -lqhull_r -lsleef -lm
LIBS_gravsim := -lyaml -lassimp -ldraco -lstdc++ -lmeshoptimizer -ljansson -lcsv $(LIBS_gravsim-core)
LIBS_tools := -lpng $(LIBS_gravsim)
LIBRARIES := gravsim gravsim-core
ARCHIVES := $(BUILD)/libtools.a $(BUILD)/libgravsim.a

$(BUILD)/libgravsim-core.a $(BUILD)/libgravsim-core.so: $(CORE)
$(BUILD)/libgravsim.a $(BUILD)/libgravsim.so: $(CORE) $(LOADER)
$(BUILD)/libtools.a: $(TOOLS)

$(BUILD)/lib%.a:
	rm -f $@
	$(AR) qcs $@ $^

$(BUILD)/lib%.so:
	$(LINK) -shared -Wl,-soname,lib$*.so.$(ABI),--gc-sections,-z,defs $^ $(LIBS_$*) -o $@

libs: $(foreach name,$(LIBRARIES),$(BUILD)/lib$(name).a $(BUILD)/lib$(name).so)

# A DLL knows nothing of visibility, so it is given the list of the core's public functions.
$(BUILD)/gravsim-core.def: lib/include/gravsim.h $(wildcard lib/include/gravsim/*.h)
	{ echo EXPORTS; $(CC) -E -DGRAVSIM_LOAD_H $< | grep -oE '\bgs_\w+\(' | tr -d '(' | sort -u; } >$@

$(BUILD)/gravsim-core.dll: $(CORE) $(BUILD)/gravsim-core.def
	$(LINK) -shared -static -Wl,--out-implib,$(BUILD)/libgravsim-core.dll.a $^ $(LIBS_gravsim-core) -o $@

dll: $(BUILD)/gravsim-core.dll $(BUILD)/libgravsim-core.a

$(BUILD)/gravsim: $(call objects_in,cli) $(ARCHIVES)
	$(LINK) $^ $(LIBS_tools) -o $@

# Tests and benchmarks

UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/*/test_*.c))
chosen = $(foreach test,$1,$(if $(findstring $(or $(ONLY),/),$(test)),$(filter-out $(addprefix %/,$(EXCEPT)),$(test))))

$(UNIT_TESTS): %: %.o $(call objects_in,tests/support) $(ARCHIVES)
	$(LINK) $^ -lcmocka $(LIBS_tools) -o $@

$(patsubst %.c,$(BUILD)/%,$(wildcard tests/fuzz/fuzz_*.c)): %: %.o $(ARCHIVES)
	$(LINK) -fsanitize=fuzzer $^ $(LIBS_tools) -o $@

# A build that needs a sanitizer's or gcov's run-time library is not fit to be installed.
INSTRUMENTED := $(SANITIZE)$(filter --coverage,$(CFLAGS))

test: $(BUILD)/gravsim $(call chosen,$(UNIT_TESTS)) $(if $(INSTRUMENTED),,libs)
	@GRAVSIM=$(abspath $(BUILD)/gravsim) SANITIZE=$(SANITIZE) INSTRUMENTED=$(INSTRUMENTED) \
	    scripts/run-tests $(call chosen,$(wildcard tests/*/test_*.sh) $(UNIT_TESTS))

coverage:
	rm -f $$(find $(BUILD)/coverage -name '*.gcda' 2>/dev/null)
	$(MAKE) test BUILD=$(BUILD)/coverage CC=gcc CFLAGS='-Og --coverage'
	scripts/line-coverage $(BUILD)/coverage/lib

pin: $(BUILD)/gravsim
	hash=$$(tests/sim/fingerprint.sh $(BUILD)/pin 1 $(abspath $<)) && echo $$hash >tests/sim/pinned_hash

BENCHMARKS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/bench/bench_*.c))
$(BENCHMARKS): %: %.o $(ARCHIVES)
	$(LINK) $^ $(LIBS_tools) -o $@

# The peers get the best flags for this machine; gravsim keeps its default build.
PEERS := $(BUILD)/tests/bench/peers
PEER_FLAGS := -O3 -march=native -ffp-contract=fast
PEER_INCLUDES = -Ilib/include -isystem /usr/include/recastnavigation $$(pkg-config --cflags bullet | sed 's/-I/-isystem /g')
$(PEERS)/embree_%.o: CODE := $(PEER_FLAGS)
$(PEERS)/embree_%.o: override CFLAGS :=
$(BUILD)/tests/bench/%.o: tests/bench/%.cpp Makefile
	@mkdir -p $(@D)
	$(CXX) $(PEER_INCLUDES) $(PEER_FLAGS) -MMD -MP -c $< -o $@
$(BUILD)/tests/bench/against_peers: $(call objects_in,tests/bench/peers) $(PEERS)/bullet_mesh.o $(ARCHIVES)
	$(LINK) $^ -lembree3 $$(pkg-config --libs bullet) -lstdc++ $(LIBS_tools) -o $@

RECAST := $(BUILD)/tests/bench/recast
$(RECAST)/navigation_against_recast: %: %.o $(RECAST)/recast.o $(ARCHIVES)
	$(LINK) $^ -lRecast -lDetour -lDetourCrowd -lstdc++ $(LIBS_tools) -o $@

BENCH_PROGRAMS := $(call chosen,$(BUILD)/tests/bench/against_peers $(RECAST)/navigation_against_recast $(BENCHMARKS) $(wildcard tests/bench/*.sh))
bench:
	scripts/install-packages build bench
	$(MAKE) $(BUILD)/gravsim $(BENCH_PROGRAMS)
	status=0; for program in $(BENCH_PROGRAMS); do \
	    GRAVSIM=$(abspath $(BUILD)/gravsim) $$program || status=1; done; exit $$status

# Lint

FILES ?= $(shell find cli lib tests -name '*.[ch]' -o -name '*.cpp' -o -name '*.sh' -o -name '*.js') $(wildcard scripts/*) .ci/run
CODE_FILES = $(filter %.c %.h %.cpp,$(FILES))
SHELL_FILES = $(filter %.sh scripts/% .ci/run,$(FILES))

lint:
	$(if $(CODE_FILES),clang-format --dry-run --Werror $(CODE_FILES))
	$(if $(SHELL_FILES),shellcheck -x $(SHELL_FILES))
	$(if $(filter %.js,$(FILES)),NODE_PATH=/usr/share/nodejs eslint --format unix $(filter %.js,$(FILES)))
	$(foreach file,$(filter %.cpp,$(FILES)),clang-tidy --quiet $(file) -- -Ilib $(PEER_INCLUDES) -fno-caret-diagnostics &&) true
	echo $(filter %.c,$(FILES)) | xargs -r -n 1 -P "$$(nproc)" sh -c \
	    'clang-tidy --quiet "$$0" -- $(LANGUAGE) -DGS_WIDTH=128 -fno-caret-diagnostics'

format:
	clang-format -i $(CODE_FILES)

# Installing and packaging

SHARE = $(DESTDIR)$(PREFIX)/share
LIB = $(DESTDIR)$(LIBDIR)
PAGES := $(patsubst man/%.md,%,$(wildcard man/*.md))
page_path = $(SHARE)/man/man$(subst .,,$(suffix $1))/$1
BASH_COMPLETION = $(SHARE)/bash-completion/completions/gravsim
ZSH_COMPLETION = $(SHARE)/zsh/$(if $(filter /usr,$(PREFIX)),vendor-completions,site-functions)/_gravsim

$(BUILD)/man/%: man/%.md scripts/render-page
	@mkdir -p $(@D)
	scripts/render-page $< $(VERSION) >$@

$(BUILD)/scenario.schema.json: $(BUILD)/gravsim
	$< schema >$@

$(BUILD)/completion.%: $(BUILD)/gravsim
	$< schema --completions $* >$@

GENERATED := $(addprefix $(BUILD)/,$(addprefix man/,$(PAGES)) scenario.schema.json completion.bash completion.zsh)

define install_library
	install -D -m 644 $(BUILD)/lib$1.a "$(LIB)/lib$1.a"
	install -m 644 $(BUILD)/lib$1.so "$(LIB)/lib$1.so.$(ABI)"
	ln -sf lib$1.so.$(ABI) "$(LIB)/lib$1.so"
	sed 's|@PREFIX@|$(PREFIX)|; s|@LIBDIR@|$(LIBDIR)|; s|@NAME@|$1|; s|@VERSION@|$(VERSION)|; s|@LIBS@|$(LIBS_$1)|' \
	    lib/gravsim.pc.in | install -D -m 644 /dev/stdin "$(LIB)/pkgconfig/$1.pc"

endef

install: $(BUILD)/gravsim libs $(GENERATED)
	install -D $(BUILD)/gravsim "$(DESTDIR)$(PREFIX)/bin/gravsim"
	install -D -m 644 -t "$(DESTDIR)$(PREFIX)/include" lib/include/gravsim.h
	install -D -m 644 -t "$(DESTDIR)$(PREFIX)/include/gravsim" lib/include/gravsim/*.h
	$(foreach name,$(LIBRARIES),$(call install_library,$(name)))
	$(foreach page,$(PAGES),install -D -m 644 $(BUILD)/man/$(page) "$(call page_path,$(page))" &&) true
	install -D -m 644 -t "$(SHARE)/gravsim" $(BUILD)/scenario.schema.json
	install -D -m 644 $(BUILD)/completion.bash "$(BASH_COMPLETION)"
	install -D -m 644 $(BUILD)/completion.zsh "$(ZSH_COMPLETION)"
	find scenarios -type f -exec install -D -m 644 {} "$(SHARE)/gravsim/{}" \;
	install -D -m 644 -t "$(SHARE)/doc/gravsim" README.md CHANGELOG.md

uninstall:
	rm -rf "$(DESTDIR)$(PREFIX)/include/gravsim" "$(SHARE)/gravsim" "$(SHARE)/doc/gravsim"
	rm -f "$(DESTDIR)$(PREFIX)/bin/gravsim" "$(DESTDIR)$(PREFIX)/include/gravsim.h" \
	    "$(BASH_COMPLETION)" "$(ZSH_COMPLETION)" $(foreach page,$(PAGES),"$(call page_path,$(page))") \
	    $(foreach name,$(LIBRARIES),$(foreach file,lib$(name).a lib$(name).so lib$(name).so.$(ABI) \
	    pkgconfig/$(name).pc,"$(LIB)/$(file)"))

# What has been committed.
dist:
	@mkdir -p $(BUILD)
	git archive --prefix=gravsim-$(VERSION)/ -o $(BUILD)/gravsim-$(VERSION).tar.gz HEAD

deb:
	scripts/install-packages build package
	rm -rf $(BUILD)/deb
	$(MAKE) install DESTDIR=$(abspath $(BUILD)/deb) PREFIX=/usr LIBDIR=/usr/lib/$$(dpkg-architecture -qDEB_HOST_MULTIARCH)
	scripts/pack-deb $(BUILD)/deb $(VERSION)

clean:
	rm -rf $(BUILD)
