"""An HTTPS proxy on loopback, which can go dead in the middle of a download."""

import contextlib
import select
import socket
import socketserver
import threading


class Proxy(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, dies_after):
        super().__init__(("127.0.0.1", 0), _Tunnel)
        self.bytes_left = dies_after
        self.asked = []  # the hosts
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Tunnel(socketserver.StreamRequestHandler):
    def handle(self):
        host, port = self.rfile.readline().decode().split()[1].rsplit(":", 1)
        self.server.asked.append(host)
        while self.rfile.readline().strip():
            pass
        if self.server.bytes_left <= 0:
            return
        with contextlib.suppress(OSError), socket.create_connection((host, int(port))) as far:
            self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
            while self.server.bytes_left > 0:
                for source in select.select([far, self.connection], [], [], 0.2)[0]:
                    if not (block := source.recv(1 << 16)):
                        return
                    self.server.bytes_left -= len(block)
                    (self.connection if source is far else far).sendall(block)
