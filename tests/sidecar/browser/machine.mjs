// A scratch home with a project, a sidecar on a free port, and a stand-in for Jev.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";

const BINARY = resolve(process.env.RH_GUARD_BINARY ?? "target/debug/rh-guard");

async function answerAsJev(request, response) {
  const { questions } = await json(request);
  const answer = ({ type, criteria }) =>
    type === "choice"
      ? { type, choice: Object.keys(criteria)[0], confidence: 0.9 }
      : { type, noul: 0.93, score: 1 };
  const answers = Object.fromEntries(Object.entries(questions).map(([name, asked]) => [name, answer(asked)]));
  response.end(JSON.stringify({ model: "mock-1", answers, usage: { input_tokens: 1000, output_tokens: 7 } }));
}

export class Machine {
  home = mkdtempSync(join(tmpdir(), "workbench-"));
  project = join(this.home, "shop");
  #jev = createServer(answerAsJev);

  static async start() {
    const machine = new Machine();
    machine.write("shop/.git/HEAD", "ref: refs/heads/work\n");
    await once(machine.#jev.listen(0, "127.0.0.1"), "listening");
    machine.sidecar = spawn(BINARY, ["serve", "--port", "0"], machine.#options());
    const [line] = await once(createInterface(machine.sidecar.stdout), "line");
    machine.link = line.split(" ").at(-1);
    return machine;
  }

  #options() {
    const env = {
      HOME: this.home,
      RH_GUARD_HOME: join(this.home, "guard"),
      TYPESAFE_BASE_URL: `http://127.0.0.1:${this.#jev.address().port}`,
      TYPESAFE_API_KEY: "loopback-key",
    };
    return { cwd: this.project, env };
  }

  write(path, text) {
    mkdirSync(dirname(join(this.home, path)), { recursive: true });
    writeFileSync(join(this.home, path), text);
  }

  run(args, input) {
    return spawnSync(BINARY, args, { ...this.#options(), input, encoding: "utf8" }).stdout;
  }

  /** Sends an event through a hook process of its own, and gives the reply. */
  hook(fields, host = "generic") {
    const payload = JSON.stringify({ session_id: "morning", cwd: this.project, ...fields });
    return JSON.parse(this.run(["hook", host], payload) || "{}");
  }

  url(path) {
    return new URL(path + new URL(this.link).hash, this.link).href;
  }

  stop() {
    this.sidecar.kill();
    this.#jev.close();
    rmSync(this.home, { recursive: true });
  }
}
