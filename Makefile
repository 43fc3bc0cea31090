# make            build/gravsim and the library
# make test       every test
# make lint       formatting and static analysis
# make install    under PREFIX, staged in DESTDIR
#
# BUILD=DIR keeps builds with other settings apart. SANITIZE=address,undefined turns sanitizers on.
# WIDTH=128 or 256 caps the vector width, which is otherwise chosen at run time.

BUILD ?= build
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g
WIDTH ?= 512

WARNINGS := -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes \
    -Wmissing-prototypes -Wformat=2 -Wvla -Wundef -Wdouble-promotion \
    -Wno-missing-field-initializers $(if $(WERROR),-Werror)
# Results must not depend on the compiler or the processor, so multiply-adds are never fused.
LANGUAGE := -std=c11 -D_DEFAULT_SOURCE -D_XOPEN_SOURCE=700 -ffp-contract=off -fno-math-errno \
    -Ilib -Ilib/include -DGS_MAX_WIDTH=$(WIDTH)
SANITIZERS := $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all)
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(SANITIZERS) -fPIC -fvisibility=hidden \
    -fno-semantic-interposition -fno-tree-slp-vectorize -pthread -MMD -MP $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) $(SANITIZERS) -pthread $(CFLAGS) $(LDFLAGS)
LIBS := -lyaml -lassimp -ljansson -lcsv -lqhull_r -lsleef -lm

# A *_wide.c file is compiled once for each vector width; see lib/base/wide.h.
WIDTHS := $(if $(filter x86_64-%,$(shell $(CC) -dumpmachine)),128 256 512,128)
WIDTH_FLAGS_256 := -mavx2 -mbmi -mbmi2
WIDTH_FLAGS_512 := -mavx512dq -mavx512vl -mbmi -mbmi2

objects = $(patsubst %.c,$(BUILD)/%.o,$(filter-out %_wide.c,$1)) \
    $(foreach width,$(WIDTHS),$(patsubst %.c,$(BUILD)/%.$(width).o,$(filter %_wide.c,$1)))

LIB_OBJECTS := $(call objects,$(wildcard lib/*/*.c))
CLI_OBJECTS := $(call objects,$(wildcard cli/*.c))
SUPPORT_OBJECTS := $(call objects,$(wildcard tests/support/*.c))
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/*/test_*.c))

BENCHMARKS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/bench/bench_*.c))

.PHONY: all test lint format install clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(BUILD)/gravsim

$(BUILD)/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(COMPILE) -c $< -o $@

define wide_rule
$$(BUILD)/%.$1.o: %.c Makefile
	@mkdir -p $$(@D)
	$$(COMPILE) -DGS_WIDTH=$1 $$(WIDTH_FLAGS_$1) -c $$< -o $$@
endef
$(foreach width,$(WIDTHS),$(eval $(call wide_rule,$(width))))

$(BUILD)/libgravsim.a: $(LIB_OBJECTS)
	rm -f $@
	$(AR) qcs $@ $^

$(BUILD)/gravsim: $(CLI_OBJECTS) $(BUILD)/libgravsim.a
	$(LINK) $^ $(LIBS) -o $@

$(BUILD)/tests/%.o: CPPFLAGS += -Itests
$(UNIT_TESTS): %: %.o $(SUPPORT_OBJECTS) $(BUILD)/libgravsim.a
	$(LINK) $^ -lcmocka $(LIBS) -o $@

$(BENCHMARKS): %: %.o $(BUILD)/libgravsim.a
	$(LINK) $^ $(LIBS) -o $@

# The peers get the best flags for this machine; gravsim keeps its default build.
PEER_FLAGS := -O3 -march=native -ffp-contract=fast
PEER_OBJECTS := $(call objects,$(wildcard tests/bench/peers/*.c)) \
    $(BUILD)/tests/bench/peers/bullet_mesh.o
$(BUILD)/tests/bench/peers/embree_%.o: CFLAGS += $(PEER_FLAGS)
$(BUILD)/%.o: %.cpp Makefile
	$(CXX) -Ilib/include $$(pkg-config --cflags bullet) $(PEER_FLAGS) -MMD -MP -c $< -o $@
$(BUILD)/tests/bench/against_peers: $(PEER_OBJECTS) $(BUILD)/libgravsim.a
	$(LINK) $^ -lembree3 $$(pkg-config --libs bullet) -lstdc++ $(LIBS) -o $@

# ONLY=WORD runs the tests whose path has that word in it.
chosen = $(foreach test,$1,$(if $(findstring $(or $(ONLY),/),$(test)),$(test)))
test: $(BUILD)/gravsim $(call chosen,$(UNIT_TESTS))
	@GRAVSIM=$(abspath $(BUILD)/gravsim) scripts/run-tests \
	    $(call chosen,$(UNIT_TESTS) $(wildcard tests/*/test_*.sh))

# FILES="a.c b.h" narrows lint and format to those.
FILES ?= $(shell find cli lib tests -name '*.[ch]' -o -name '*.sh') $(wildcard scripts/*) .ci/run
C_FILES = $(filter %.c %.h,$(FILES))
SHELL_FILES = $(filter %.sh scripts/% .ci/run,$(FILES))

lint:
	$(if $(C_FILES),clang-format --dry-run --Werror $(C_FILES))
	$(if $(SHELL_FILES),shellcheck -x $(SHELL_FILES))
	echo $(filter %.c,$(FILES)) | xargs -r -n 1 -P "$$(nproc)" sh -c \
	    'clang-tidy --quiet "$$0" -- $(LANGUAGE) -Itests -DGS_WIDTH=128 -fno-caret-diagnostics'

format:
	clang-format -i $(C_FILES)

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD) -name '*.d' 2>/dev/null)
