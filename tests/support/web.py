"""A folder served on loopback, and small wheels to put in it."""

import base64
import hashlib
import http.server
import threading
import zipfile


class Site:
    def __init__(self, folder):
        self.folder, self.requests = folder, []
        self.login = None  # "user:password", to demand it
        self.cut_after = None  # end the next reply after this many bytes
        self.always_cut_after = None
        folder.mkdir(parents=True, exist_ok=True)
        site = self

        class Handler(http.server.SimpleHTTPRequestHandler):
            def do_GET(self):
                site.requests.append((self.path, self.headers["Range"]))
                if (
                    site.login
                    and self.headers["Authorization"] != f"Basic {base64.b64encode(site.login.encode()).decode()}"
                ):
                    return self.send_error(401)
                file = site.folder / self.translate_path(self.path)
                if not file.is_file():
                    return super().do_GET()
                start = int((self.headers["Range"] or "bytes=0-").removeprefix("bytes=").partition("-")[0] or 0)
                body = file.read_bytes()[start:]
                self.send_response(206 if start else 200)
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                cut, site.cut_after = site.cut_after or site.always_cut_after, None
                return self.wfile.write(body[:cut])

            def log_message(self, *_):
                pass

        self._server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), lambda *args: Handler(*args, directory=folder))
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()


def make_wheel(folder, name, version, files=None, requires=(), tag="py3-none-any", extras=()):
    stem = f"{name.replace('-', '_')}-{version}"
    headers = [
        "Metadata-Version: 2.1",
        f"Name: {name}",
        f"Version: {version}",
        *(f"Provides-Extra: {extra}" for extra in extras),
        *(f"Requires-Dist: {r}" for r in requires),
    ]
    contents = {
        **(files or {f"{name.replace('-', '_')}.py": f"VERSION = {version!r}\n"}),
        f"{stem}.dist-info/METADATA": "\n".join(headers) + "\n",
        f"{stem}.dist-info/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n",
    }
    record = [
        f"{path},sha256={base64.urlsafe_b64encode(hashlib.sha256(text.encode()).digest()).decode()[:-1]},{len(text)}"
        for path, text in contents.items()
    ]
    contents[f"{stem}.dist-info/RECORD"] = "\n".join([*record, f"{stem}.dist-info/RECORD,,"])
    folder.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(folder / f"{stem}-{tag}.whl", "w") as wheel:
        for path, text in contents.items():
            wheel.writestr(path, text)
    return folder / f"{stem}-{tag}.whl"
