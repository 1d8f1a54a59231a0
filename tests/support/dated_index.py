"""A package index on loopback that tells when each file was uploaded, as PEP 691 and PEP 700 describe."""

import hashlib
import http.server
import json
import threading

from .web import make_wheel


class DatedIndex:
    def __init__(self, folder):
        self.folder, self.files = folder, {}
        index = self

        class Handler(http.server.SimpleHTTPRequestHandler):
            def do_GET(self):
                name = self.path.removeprefix("/simple/").strip("/")
                if name not in index.files:
                    return super().do_GET()
                body = json.dumps({"meta": {"api-version": "1.1"}, "name": name, "files": index.files[name]}).encode()
                self.send_response(200)
                self.send_header("Content-Type", "application/vnd.pypi.simple.v1+json")
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                return self.wfile.write(body)

            def log_message(self, *_):
                pass

        folder.mkdir(parents=True, exist_ok=True)
        self._server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), lambda *args: Handler(*args, directory=folder))
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        self.option = f"--extra-index-url {self.url}/simple\n"

    def publish(self, name, version, date, code="", **details):
        """With no date, the index tells none."""
        files = {f"{name.replace('-', '_')}.py": f"VERSION = {version!r}\n{code}\n"}
        self.add(name, make_wheel(self.folder, name, version, **{"files": files, **details}), date)

    def add(self, name, path, date):
        file = {"filename": path.name, "url": f"{self.url}/{path.name}", "size": path.stat().st_size}
        file["hashes"] = {"sha256": hashlib.sha256(path.read_bytes()).hexdigest()}
        self.files.setdefault(name, []).append(file | ({"upload-time": f"{date}T12:00:00Z"} if date else {}))

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()
