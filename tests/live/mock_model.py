"""A scripted model server for driving real coding-agent hosts offline.

Usage:
  mock_model.py SCRIPT.json [--port N] [--log FILE]             serve until killed
  mock_model.py SCRIPT.json [--port N] [--log FILE] -- CMD ...  serve while CMD runs

It binds 127.0.0.1 only (default: any free port). The first form prints its URL
on stdout once it is listening. The second gives CMD the URL in $MOCK_URL and
exits with CMD's status. --log appends one JSON line per request, {"method",
"path", "turn", "body"}, so a test can assert on what reached the model.

The script lists the model's turns, in order:

  {"turns": [
    {"calls": [{"name": "Bash", "input": {"command": "touch marker"}}]},
    {"text": "Two at once.", "calls": [{"name": "Read", "input": {...}}, ...]},
    {"calls": [{"name": "apply_patch", "input": "*** Begin Patch\\n..."}]},
    {"text": "Done."}
  ]}

Tool names and inputs are the host's own and are sent as written. In the
Responses API only, a string input makes a free-form ("custom") tool call, and a
call may have a "namespace".

Each request that offers tools takes the next turn. Once the turns run out the
reply is the script's "exhausted" text (default "Script exhausted."). Requests
that offer no tools (titles, summaries, classifiers) take no turn, are logged
with "turn": null, and get the script's "aside" text (default "ok").

The request path picks the wire protocol:
  .../messages                  Anthropic Messages  (streamed or not)
  .../responses                 OpenAI Responses    (streamed)
  .../chat/completions          OpenAI Chat         (streamed or not)
  ...:[stream]generateContent   Gemini              (streamed or not)
Token-count requests get a constant; anything else gets 404. Keys are ignored.
"""

import argparse
import itertools
import json
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import urlsplit

Json = dict[str, Any]
Reply = tuple[Json, list[Any]]

# Each protocol maps (request, reply number, text, calls) to a pair: the reply as
# one JSON body, and the same reply as a list of server-sent events.


def anthropic(request: Json, n: int, text: str | None, calls: list[Json]) -> Reply:
    blocks: list[Json] = [{"type": "text", "text": text}] if text else []
    blocks += [
        {"type": "tool_use", "id": f"toolu_{n}_{i}", "name": c["name"], "input": c["input"]}
        for i, c in enumerate(calls)
    ]
    stop = {"stop_reason": "tool_use" if calls else "end_turn", "stop_sequence": None}
    usage = {"input_tokens": 10, "output_tokens": 5}
    message = {
        "id": f"msg_{n}",
        "type": "message",
        "role": "assistant",
        "model": request.get("model"),
        "usage": usage,
    }
    events: list[Json] = [
        {"type": "message_start", "message": {**message, "content": [], "stop_reason": None}}
    ]
    empty: Json
    for i, block in enumerate(blocks):
        if block["type"] == "text":
            empty, delta = {"text": ""}, {"type": "text_delta", "text": block["text"]}
        else:
            empty = {"input": {}}
            delta = {"type": "input_json_delta", "partial_json": json.dumps(block["input"])}
        events += [
            {"type": "content_block_start", "index": i, "content_block": {**block, **empty}},
            {"type": "content_block_delta", "index": i, "delta": delta},
            {"type": "content_block_stop", "index": i},
        ]
    events += [{"type": "message_delta", "delta": stop, "usage": usage}, {"type": "message_stop"}]
    return {**message, **stop, "content": blocks}, events


def responses(request: Json, n: int, text: str | None, calls: list[Json]) -> Reply:
    items: list[Json] = []
    if text:
        items.append(
            {
                "type": "message",
                "id": f"msg_{n}",
                "role": "assistant",
                "content": [{"type": "output_text", "text": text, "annotations": []}],
            }
        )
    for i, c in enumerate(calls):
        item = {"id": f"fc_{n}_{i}", "call_id": f"call_{n}_{i}", "name": c["name"]}
        if "namespace" in c:
            item["namespace"] = c["namespace"]
        if isinstance(c["input"], str):
            item.update(type="custom_tool_call", input=c["input"])
        else:
            item.update(type="function_call", arguments=json.dumps(c["input"]))
        items.append(item)
    response = {
        "id": f"resp_{n}",
        "status": "completed",
        "output": items,
        "usage": {"input_tokens": 10, "output_tokens": 5, "total_tokens": 15},
    }
    events: list[Json] = [{"type": "response.created", "response": {"id": response["id"]}}]
    events += [
        {"type": "response.output_item.done", "output_index": i, "item": item} for i, item in enumerate(items)
    ]
    events.append({"type": "response.completed", "response": response})
    return response, events


def chat(request: Json, n: int, text: str | None, calls: list[Json]) -> Reply:
    message: Json = {"role": "assistant", "content": text or None}
    if calls:
        message["tool_calls"] = [
            {
                "index": i,
                "id": f"call_{n}_{i}",
                "type": "function",
                "function": {"name": c["name"], "arguments": json.dumps(c["input"])},
            }
            for i, c in enumerate(calls)
        ]
    head = {"id": f"chatcmpl-{n}", "created": 0, "model": request.get("model")}
    chunk = {**head, "object": "chat.completion.chunk"}
    finish = {"index": 0, "finish_reason": "tool_calls" if calls else "stop"}
    usage = {"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 15}
    whole = {**head, "object": "chat.completion", "usage": usage, "choices": [{**finish, "message": message}]}
    return whole, [
        {**chunk, "choices": [{"index": 0, "delta": message, "finish_reason": None}]},
        {**chunk, "choices": [{**finish, "delta": {}}], "usage": usage},
        "[DONE]",
    ]


def gemini(request: Json, n: int, text: str | None, calls: list[Json]) -> Reply:
    parts: list[Json] = [{"text": text}] if text else []
    parts += [{"functionCall": {"name": c["name"], "args": c["input"]}} for c in calls]
    whole = {
        "candidates": [{"index": 0, "finishReason": "STOP", "content": {"role": "model", "parts": parts}}],
        "usageMetadata": {"promptTokenCount": 10, "candidatesTokenCount": 5, "totalTokenCount": 15},
    }
    return whole, [whole]


PROTOCOLS: dict[str, Callable[[Json, int, str | None, list[Json]], Reply]] = {
    "/messages": anthropic,
    "/responses": responses,
    "/chat/completions": chat,
    ":generateContent": gemini,
    ":streamGenerateContent": gemini,
}


def sse(event: Json | str) -> str:
    if isinstance(event, str):
        return f"data: {event}\n\n"
    name = f"event: {event['type']}\n" if "type" in event else ""
    return f"{name}data: {json.dumps(event)}\n\n"


def offers_tools(request: Json) -> bool:
    if any(tool != {"functionDeclarations": []} for tool in request.get("tools") or []):
        return True
    # The Responses API may carry the tool list as an input item instead.
    items = request.get("input")
    return isinstance(items, list) and any(isinstance(item, dict) and item.get("tools") for item in items)


class Server(ThreadingHTTPServer):
    def __init__(self, port: int, script: Json, log: str | None) -> None:
        super().__init__(("127.0.0.1", port), Handler)
        self.script, self.log = script, log
        self.lock = threading.Lock()
        self.turns, self.replies = itertools.count(), itertools.count(1)

    def next_reply(self, request: Json) -> tuple[int | None, int, Json]:
        """Returns (turn index or None, reply number, turn)."""
        with self.lock:
            n = next(self.replies)
            if not offers_tools(request):
                return None, n, {"text": self.script.get("aside", "ok")}
            index, turns = next(self.turns), self.script["turns"]
        if index < len(turns):
            return index, n, turns[index]
        return index, n, {"text": self.script.get("exhausted", "Script exhausted.")}

    def record(self, **entry: object) -> None:
        if self.log:
            with self.lock, open(self.log, "a", encoding="utf-8") as file:
                file.write(json.dumps(entry) + "\n")


class Handler(BaseHTTPRequestHandler):
    server: Server

    def answer(self) -> None:
        raw = self.rfile.read(int(self.headers.get("Content-Length") or 0))
        try:
            request = json.loads(raw)
        except ValueError:
            request = None
        path = urlsplit(self.path).path
        protocol = next((p for end, p in PROTOCOLS.items() if path.endswith(end)), None)
        index = None
        reply: tuple[int, Json | list[Any]]
        if path.endswith(("/count_tokens", ":countTokens")):
            reply = 200, {"input_tokens": 10, "totalTokens": 10}
        elif protocol is None:
            reply = 404, {"error": {"message": "mock-model: no such endpoint"}}
        elif not isinstance(request, dict):
            reply = 400, {"error": {"message": "mock-model: body is not a plain JSON object"}}
        else:
            index, n, turn = self.server.next_reply(request)
            whole, events = protocol(request, n, turn.get("text"), turn.get("calls", []))
            streamed = request.get("stream") or path.endswith(":streamGenerateContent")
            reply = 200, events if streamed else whole
        self.server.record(method=self.command, path=self.path, turn=index, body=request)
        self.send(*reply)

    do_GET = do_HEAD = do_POST = answer

    def send(self, status: int, content: Json | list[Any]) -> None:
        streamed = isinstance(content, list)
        body = ("".join(map(sse, content)) if streamed else json.dumps(content)).encode()
        self.send_response(status)
        self.send_header("Content-Type", "text/event-stream" if streamed else "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        pass


def main() -> int:
    argv = sys.argv[1:]
    command: list[str] = []
    if "--" in argv:
        split = argv.index("--")
        argv, command = argv[:split], argv[split + 1 :]
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("script")
    parser.add_argument("--port", type=int, default=0)
    parser.add_argument("--log")
    args = parser.parse_args(argv)
    try:
        with open(args.script, encoding="utf-8") as file:
            script = json.load(file)
    except (OSError, ValueError) as error:
        parser.error(f"{args.script}: {error}")
    if not isinstance(script, dict) or not isinstance(script.get("turns"), list):
        parser.error(f'{args.script}: expected an object with a "turns" list')

    server = Server(args.port, script, args.log)
    url = f"http://127.0.0.1:{server.server_port}"
    if not command:
        print(url, flush=True)
        server.serve_forever()
    threading.Thread(target=server.serve_forever, daemon=True).start()
    status = subprocess.call(command, env={**os.environ, "MOCK_URL": url})
    return status if status >= 0 else 128 - status


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
