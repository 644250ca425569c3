"""Run commands in a network namespace that leads nowhere, and tell what they tried to reach.

usage: unshare --map-root-user --net python -m tests.sealed proxy|direct COMMAND...
Each COMMAND is a JSON list. It prints the exit statuses, the hosts that the proxy was asked for,
and the kernel's count of connections and datagrams, which native libraries cannot evade.
"""

import json
import os
import subprocess
import sys
import threading
from pathlib import Path
from socketserver import StreamRequestHandler, ThreadingTCPServer

asked = []


class Recorder(StreamRequestHandler):
    def handle(self):
        asked.append(self.rfile.readline().decode().split()[1])
        self.wfile.write(b"HTTP/1.1 403 Forbidden\r\ncontent-length: 0\r\n\r\n")


def attempts():
    rows = [line.split() for line in Path("/proc/net/snmp").read_text().splitlines()]
    counts = {
        names[0] + name: value
        for names, values in zip(rows[::2], rows[1::2], strict=True)
        for name, value in zip(names, values, strict=True)
    }
    counted = ("Ip:OutNoRoutes", "Tcp:ActiveOpens", "Udp:OutDatagrams")
    return sum(int(counts[name]) for name in counted)


def main(route, *commands):
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    with ThreadingTCPServer(("127.0.0.1", 0), Recorder) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        environment = {k: v for k, v in os.environ.items() if not k.lower().endswith("_proxy")}
        if route == "proxy":
            address = f"http://127.0.0.1:{proxy.server_address[1]}"
            environment |= {"http_proxy": address, "https_proxy": address}
        statuses = [
            subprocess.run(json.loads(command), env=environment, stdout=sys.stderr).returncode
            for command in commands
        ]
    print(json.dumps({"statuses": statuses, "hosts": sorted(set(asked)), "attempts": attempts()}))


if __name__ == "__main__":
    main(*sys.argv[1:])
