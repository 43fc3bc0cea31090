# What scripts/prove-ports builds, beyond the Makefile's own targets.
include Makefile

PORTS := $(BUILD)/tests/ports
TAPED := finish $(addprefix add_,attractor obstacle zone body event mesh)

$(PORTS)/record: $(PORTS)/record.o $(PORTS)/play.o $(call objects_in,cli) $(ARCHIVES)
	$(LINK) $(TAPED:%=-Wl,--wrap=gs_world_%) $^ $(LIBS_tools) -o $@

# Beside the DLL, the archive supplies only the tables that unpack a tape.
$(BUILD)/replay-dll.exe: $(PORTS)/replay.o $(PORTS)/play.o $(BUILD)/gravsim-core.dll $(BUILD)/libgravsim-core.a
	$(LINK) -static $(filter %.o,$^) $(BUILD)/libgravsim-core.dll.a $(filter %.a,$^) $(LIBS_gravsim-core) -o $@

$(BUILD)/replay-static.exe: $(PORTS)/replay.o $(PORTS)/play.o $(BUILD)/libgravsim-core.a
	$(LINK) -static $^ $(LIBS_gravsim-core) -o $@

$(BUILD)/manual.exe: tests/release/gravsim-0.1.0.c $(BUILD)/gravsim-core.dll
	$(CC) -Ilib/include $^ -o $@

.PHONY: all-of-lib
all-of-lib: $(CORE) $(LOADER) $(TOOLS)
