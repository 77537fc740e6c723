// Runs compile.py in the site's own Pyodide: node compile.mjs NPM_PACKAGE SITE EDITION LOCK

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

// Node would print the line that threw, which is all of Pyodide.
process.on("uncaughtException", (error) => process.exit(console.error(error.message) ?? 1));

const [runtime, site, edition, lockFile] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`));
const lock = JSON.parse(readFileSync(lockFile));
const pyodide = await loadPyodide({ lockFileContents: lock, packageBaseUrl: site, packages: Object.keys(lock.packages) });
pyodide.registerJsModule("patience_page", { address: "" });
pyodide.mountNodeFS("/edition", edition);
pyodide.runPython(readFileSync(new URL("compile.py", import.meta.url), "utf8"));
