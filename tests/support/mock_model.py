"""A scripted model behind OpenAI's two APIs, on loopback. As a proxy, it forwards nothing."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "key-of-the-mock-model"


@contextmanager
def mock_model(moves):
    """Serve a generator that yields tool calls, and is sent the result of each.

    The server has the `requests` for the model, and the `strays` that were for anything else.
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.moves, server.requests, server.strays = moves, [], []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.strays.append(self.requestline)
        self.send_error(404)

    def do_CONNECT(self):
        self.do_GET()

    def do_POST(self):
        api = {"/v1/responses": self._responses, "/v1/chat/completions": self._chat}.get(self.path)
        if api is None:
            self.do_GET()
            return
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.headers["Authorization"] != f"Bearer {KEY}":
            self._send(401, "application/json", '{"error": {"message": "Incorrect API key"}}')
            return
        self.server.requests.append(request)
        events = "".join(f"data: {json.dumps(event)}\n\n" for event in api(request))
        self._send(200, "text/event-stream", events)

    def log_message(self, *_):
        pass

    def _send(self, status, kind, text):
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.end_headers()
        self.wfile.write(text.encode())

    def _move(self, results):
        """The next call's id, tool and arguments, or None at the end."""
        try:
            tool, arguments = self.server.moves.send(results[-1] if results else None)
        except StopIteration:
            return None
        return f"call_{len(results)}", tool, json.dumps(arguments)

    def _responses(self, request):
        results = [it["output"] for it in request["input"] if "output" in it]
        text = [{"type": "output_text", "text": "Done."}]
        item = {"type": "message", "role": "assistant", "content": text}
        if move := self._move(results):
            call, tool, arguments = move
            namespace, _, name = tool.rpartition(".")
            item = {"type": "function_call", "call_id": call, "name": name, "arguments": arguments}
            item |= {"namespace": namespace} if namespace else {}
        yield {"type": "response.created", "response": {"id": "r"}}
        yield {"type": "response.output_item.done", "item": item}
        yield {"type": "response.completed", "response": {"id": "r"}}

    def _chat(self, request):
        results = [it["content"] for it in request["messages"] if it["role"] == "tool"]
        delta, reason = {"content": "Done."}, "stop"
        if move := self._move(results):
            call, tool, arguments = move
            function = {"name": tool, "arguments": arguments}
            calls = [{"index": 0, "id": call, "type": "function", "function": function}]
            delta, reason = {"tool_calls": calls}, "tool_calls"
        yield {"choices": [{"index": 0, "delta": delta, "finish_reason": reason}]}
