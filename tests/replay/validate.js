/* node validate.js FILE.glb...: fails if Khronos's validator has an error or a warning for any. */
/* eslint-env node */
"use strict";

const fs = require("fs");
const {validateBytes} = require("gltf-validator");

async function validate(paths) {
    let faults = 0;
    for (const path of paths) {
        const {issues} = await validateBytes(new Uint8Array(fs.readFileSync(path)));
        for (const {severity, pointer, message} of issues.messages)
            if (severity <= 1) console.log(`${path}: ${pointer}: ${message}`);
        faults += issues.numErrors + issues.numWarnings;
    }
    console.log(`validator: ${paths.length} files, ${faults} errors or warnings`);
    process.exitCode = faults > 0 || paths.length === 0 ? 1 : 0;
}

validate(process.argv.slice(2));
