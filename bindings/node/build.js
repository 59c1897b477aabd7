// Builds the C library, and links it with the Node-API shim into this platform's addon.

const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");

const crate = path.resolve(__dirname, "../..");
const profile = process.env.RH_GUARD_PROFILE || "release";
const addon = path.join(__dirname, "prebuilds", `${process.platform}-${process.arch}.node`);

/** @param {string} program @param {string[]} args */
function run(program, args) {
  // `npm pack` prints the archive's name on stdout, and nothing else may.
  execFileSync(program, args, { cwd: crate, stdio: ["ignore", process.stderr, process.stderr] });
}

run("cargo", ["libraries", "--profile", profile, "--target-dir", "target/libraries"]);

fs.mkdirSync(path.dirname(addon), { recursive: true });
run(process.env.CC || "cc", [
  ...["-std=c11", "-O2", "-Wall", "-Wextra", "-shared", "-fPIC", "-Iinclude"],
  `-I${path.resolve(fs.realpathSync(process.execPath), "../../include/node")}`,
  path.join(__dirname, "src/addon.c"),
  `target/libraries/${profile === "dev" ? "debug" : profile}/librh_guard.a`,
  // nodelete: Rust's thread-local destructors must outlive the last worker that loaded the addon.
  ...(process.platform === "darwin"
    ? ["-Wl,-dead_strip,-undefined,dynamic_lookup"]
    : ["-s", "-Wl,--gc-sections,--exclude-libs,ALL,-z,nodelete", "-lpthread", "-ldl", "-lm"]),
  ...["-o", addon],
]);

for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) {
  fs.copyFileSync(path.join(crate, licence), path.join(__dirname, licence));
}
