#include "cli.h"

/* TO FILL */
const cli_command cli_predict = {
    .name = "predict", .usage = "", .summary = "Not built yet.", .fewest_operands = SIZE_MAX};
