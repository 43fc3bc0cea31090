#include "cli.h"

/* TO FILL */
const cli_command cli_test = {
    .name = "test", .usage = "", .summary = "Not built yet.", .fewest_operands = SIZE_MAX};
