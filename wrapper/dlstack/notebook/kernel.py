"""A lasting kernel of one stack, whose output is passed on as if it were the notebook's own."""

from __future__ import annotations

import codecs
import contextlib
import getpass
import json
import os
import queue
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from IPython.display import clear_output, publish_display_data
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

_POLL_SECONDS = 0.05
_START_SECONDS = 120


class CellError(Exception):
    """An error of the stack's kernel. IPython prints its traceback, not this process's."""

    def __init__(self, message: str, traceback: list[str] | None = None) -> None:
        super().__init__(message)
        self.traceback = traceback or [message]

    def _render_traceback_(self) -> list[str]:
        return self.traceback


class Result:
    """A cell's last value, in the forms that its kernel gave."""

    def __init__(self, content: dict[str, Any]) -> None:
        self.content = content

    def __repr__(self) -> str:
        return str(self.content["data"].get("text/plain", ""))

    def _repr_mimebundle_(self, **_: Any) -> tuple[Any, Any]:
        return self.content["data"], self.content["metadata"]


class StackKernel:
    def __init__(self, launcher: str) -> None:
        self.generation = os.path.realpath(launcher)
        self._folder = Path(tempfile.mkdtemp(prefix="dlstack-"))
        self._cwd = os.getcwd()
        self._decoders = [codecs.getincrementaldecoder("utf-8")("replace") for _ in range(2)]
        (self._folder / "stack").mkdir()
        argv = [*api.kernel_command(launcher), "-f", "{connection_file}", "--HistoryManager.enabled=False"]
        # Descriptors 1 and 2 are read here: old kernels do not capture them, and new ones would also echo to them.
        argv.append("--IPKernelApp.capture_fd_output=False")
        (self._folder / "stack/kernel.json").write_text(json.dumps({"argv": argv, "display_name": "stack"}))
        self._manager: Any = KernelManager(
            kernel_name="stack",
            kernel_spec_manager=KernelSpecManager(kernel_dirs=[str(self._folder)]),
            connection_file=str(self._folder / "connection.json"),
        )
        # Files, not pipes: a background thread that prints between cells must not block.
        self._captured = [(self._folder / name).open("a+b", buffering=0) for name in ("stdout", "stderr")]
        self._read = [0, 0]
        env = {**os.environ, "IPYTHONDIR": str(self._folder)}
        out, err = self._captured
        self._manager.start_kernel(env=env, stdin=subprocess.DEVNULL, stdout=out, stderr=err)
        self._client = self._manager.client()
        self._client.start_channels()
        try:
            self._client.wait_for_ready(timeout=_START_SECONDS)
        except (RuntimeError, KeyboardInterrupt) as error:
            self._relay_descriptors()
            self.close()
            raise CellError(f"The stack's kernel did not start: {error}") from None
        self._read = [os.fstat(file.fileno()).st_size for file in self._captured]
        self._run("get_ipython().run_line_magic('matplotlib', 'inline')", silent=True)

    @property
    def is_alive(self) -> bool:
        return bool(self._manager.is_alive())

    def run(self, code: str) -> Result | None:
        if os.getcwd() != self._cwd:
            self._cwd = os.getcwd()
            self._run(f"__import__('os').chdir({self._cwd!a})", silent=True)
        return self._run(code)

    def close(self) -> None:
        self._client.stop_channels()
        if self._manager.has_kernel:
            self._manager.shutdown_kernel(now=True)
        for file in self._captured:
            file.close()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _run(self, code: str, silent: bool = False) -> Result | None:
        with self._passing_on_interrupts():
            request = self._client.execute(code, silent=silent, allow_stdin=True, stop_on_error=False)
            last = {message["msg_type"]: message["content"] for message in self._relayed(request)}
        with contextlib.suppress(queue.Empty):
            while self._client.get_shell_msg(timeout=1)["parent_header"].get("msg_id") != request:
                pass
        if error := last.get("error"):
            # Under its own name, so that a saved notebook and its runner report ZeroDivisionError as that.
            raise type(error["ename"], (CellError,), {})(error["evalue"], error["traceback"])
        return Result(last["execute_result"]) if "execute_result" in last else None

    def _relayed(self, request: str) -> Iterator[dict[str, Any]]:
        """Pass output on until the kernel is idle. Yield the messages that belong to `request`."""
        while True:
            self._relay_descriptors()
            try:
                message = self._client.get_iopub_msg(timeout=_POLL_SECONDS)
            except queue.Empty:
                if not self.is_alive:
                    self._relay_descriptors()
                    raise CellError(
                        "The stack's kernel died, and its state is lost. The next cell starts a new one."
                    ) from None
                self._answer_input()
                continue
            _publish(message["msg_type"], message["content"])
            if message["parent_header"].get("msg_id") == request:
                if message["content"].get("execution_state") == "idle":
                    self._relay_descriptors()
                    return
                yield message

    def _relay_descriptors(self) -> None:
        for index, stream in enumerate((sys.stdout, sys.stderr)):
            while data := os.pread(self._captured[index].fileno(), 1 << 20, self._read[index]):
                self._read[index] += len(data)
                stream.write(self._decoders[index].decode(data))
                stream.flush()

    def _answer_input(self) -> None:
        try:
            question = self._client.get_stdin_msg(timeout=0)["content"]
        except queue.Empty:
            return
        try:
            with _on_interrupt(signal.default_int_handler):
                self._client.input((getpass.getpass if question.get("password") else input)(question["prompt"]))
        except KeyboardInterrupt:
            self._manager.interrupt_kernel()
        except (EOFError, NotImplementedError):
            self._client.input("\x04")  # The kernel raises EOFError for it.

    def _passing_on_interrupts(self) -> contextlib.AbstractContextManager[None]:
        """Pass each interrupt on to the cell. The third kills the kernel, which is then stuck in native code."""
        count = 0

        def pass_on(*_: Any) -> None:
            nonlocal count
            count += 1
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self._manager.provisioner.pid, signal.SIGINT if count < 3 else signal.SIGKILL)

        return _on_interrupt(pass_on)


@contextlib.contextmanager
def _on_interrupt(handler: Any) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _publish(kind: str, content: dict[str, Any]) -> None:
    if kind == "stream":
        stream = sys.stdout if content["name"] == "stdout" else sys.stderr
        stream.write(content["text"])
        stream.flush()
    elif kind in ("display_data", "update_display_data"):
        update = {"update": True} if kind == "update_display_data" else {}
        publish_display_data(content["data"], content["metadata"], transient=content.get("transient") or None, **update)
    elif kind == "clear_output":
        clear_output(wait=content["wait"])
