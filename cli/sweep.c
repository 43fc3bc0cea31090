#include "cli.h"

/* TO FILL */
const cli_command cli_sweep = {
    .name = "sweep", .usage = "", .summary = "Not built yet.", .fewest_operands = SIZE_MAX};
