#include "cli.h"

/* TO FILL */
const cli_command cli_diff = {
    .name = "diff", .usage = "", .summary = "Not built yet.", .fewest_operands = SIZE_MAX};
