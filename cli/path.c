#include "cli.h"

/* TO FILL */
const cli_command cli_path = {
    .name = "path", .usage = "", .summary = "Not built yet.", .fewest_operands = SIZE_MAX};
