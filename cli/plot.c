#include "cli.h"

/* TO FILL */
const cli_command cli_plot = {
    .name = "plot", .usage = "", .summary = "Not built yet.", .fewest_operands = SIZE_MAX};
