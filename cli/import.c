#include "cli.h"

/* TO FILL */
const cli_command cli_import = {
    .name = "import", .usage = "", .summary = "Not built yet.", .fewest_operands = SIZE_MAX};
