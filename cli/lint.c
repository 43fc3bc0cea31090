#include "cli.h"

/* TO FILL */
const cli_command cli_lint = {
    .name = "lint", .usage = "", .summary = "Not built yet.", .fewest_operands = SIZE_MAX};
