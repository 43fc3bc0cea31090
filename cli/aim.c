#include "cli.h"

/* TO FILL */
const cli_command cli_aim = {
    .name = "aim", .usage = "", .summary = "Not built yet.", .fewest_operands = SIZE_MAX};
