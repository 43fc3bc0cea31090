#include "cli.h"

/* TO FILL */
const cli_command cli_schema = {
    .name = "schema", .usage = "", .summary = "Not built yet.", .fewest_operands = SIZE_MAX};
