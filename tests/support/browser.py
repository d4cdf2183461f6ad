"""Drives headless Chromium over its DevTools pipe."""

from __future__ import annotations

import base64
import json
import os
import select
import subprocess
from pathlib import Path
from typing import Any

from support.harness import PATIENCE

FLAGS = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync --remote-debugging-pipe"


class Browser:
    def __init__(self, directory: Path) -> None:
        commands, self.out = os.pipe()
        self.source, replies = os.pipe()
        # Chromium refuses its own sandbox to root.
        flags = [*FLAGS.split(), f"--user-data-dir={directory}/chromium", *(["--no-sandbox"] if os.geteuid() == 0 else [])]
        self.process = subprocess.Popen(["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null', "sh", *flags], stdin=commands, stdout=replies,
                                        stderr=subprocess.DEVNULL, env={**os.environ, "HOME": str(directory)})
        os.close(commands)
        os.close(replies)
        self.received, self.number, self.session = b"", 0, {}
        self.events: list[dict[str, Any]] = []
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", **target, flatten=True)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")
        self.call("Emulation.setDeviceMetricsOverride", width=1300, height=900, deviceScaleFactor=1, mobile=False)

    def receive(self) -> dict[str, Any]:
        while b"\0" not in self.received:
            more = os.read(self.source, 1 << 20) if select.select([self.source], [], [], PATIENCE)[0] else b""
            if not more:
                raise ConnectionError("Chromium does not answer")
            self.received += more
        message, _, self.received = self.received.partition(b"\0")
        self.events.append(json.loads(message))
        return self.events[-1]

    def call(self, method: str, **params: Any) -> Any:
        self.number += 1
        os.write(self.out, json.dumps({"id": self.number, "method": method, "params": params, **self.session}).encode() + b"\0")
        while (reply := self.receive()).get("id") != self.number:
            pass
        assert "result" in reply, reply
        return reply["result"]

    def await_load(self, since: int) -> None:
        while not any(event.get("method") == "Page.loadEventFired" for event in self.events[since:]):
            self.receive()

    def open(self, path: Path) -> None:
        since = len(self.events)
        self.call("Page.navigate", url=path.as_uri())
        self.await_load(since)

    def value(self, expression: str) -> Any:
        """Once what was asked for before has been drawn."""
        reply = self.call("Runtime.evaluate", expression=f"new Promise(requestAnimationFrame).then(() => {expression})", awaitPromise=True, returnByValue=True)
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def text(self, selector: str) -> str:
        return str(self.value(f"{self.shown(selector)}.textContent"))

    @staticmethod
    def shown(selector: str) -> str:
        return f"[...document.querySelectorAll({json.dumps(selector)})].find((each) => each.getClientRects().length)"

    def place(self, selector: str) -> dict[str, float]:
        self.value(f"{self.shown(selector)}.scrollIntoView({{block: 'nearest'}})")
        return dict(self.value(f"{self.shown(selector)}.getBoundingClientRect().toJSON()"))

    def mouse(self, kind: str, x: float, y: float, **more: Any) -> None:
        self.call("Input.dispatchMouseEvent", type=f"mouse{kind}", x=x, y=y, **more)

    def click(self, selector: str) -> None:
        box = self.place(selector)
        for kind in ("Pressed", "Released"):
            self.mouse(kind, box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, button="left", clickCount=1)

    def press(self, *keys: str) -> None:
        for key in keys:
            self.call("Input.dispatchKeyEvent", type="keyDown", key=key)

    def screenshot(self, path: Path, **options: Any) -> None:
        self.value("0")
        path.write_bytes(base64.b64decode(self.call("Page.captureScreenshot", **options)["data"]))

    def problems(self) -> list[Any]:
        """Errors, anything on the console, and any request that leaves the disk."""
        return [event for event in self.events if event.get("method") in ("Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded")
                or event.get("method") == "Network.requestWillBeSent" and not event["params"]["request"]["url"].startswith(("file:", "data:"))]

    def close(self) -> None:
        os.close(self.out)
        self.process.wait(PATIENCE)
        os.close(self.source)
