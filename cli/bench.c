#include "cli.h"

/* TO FILL */
const cli_command cli_bench = {
    .name = "bench", .usage = "", .summary = "Not built yet.", .fewest_operands = SIZE_MAX};
