import os
import shutil
import socket
import subprocess
import sys

import psutil

from support_ki.sandbox import Sandbox


def test_it_survives_a_taken_port_and_a_stale_pid_and_stops_only_its_own_process():
    bystander = subprocess.Popen([sys.executable, "-c", "import sys; sys.stdin.read()"], stdin=subprocess.PIPE)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        sandbox = Sandbox(f"tests-{os.getpid()}", first_port=port)
        sandbox.cache.mkdir(parents=True, exist_ok=True)
        pid_file = sandbox.folder.with_suffix(".pid")
        try:
            pid_file.write_text(str(bystander.pid))
            assert not sandbox.down()
            pid_file.write_text(str(bystander.pid))
            url = sandbox.up()
            engine = sandbox.process()
            assert url == sandbox.up() != f"http://127.0.0.1:{port}"
            assert engine.uids().effective != 0
            listening = {one.laddr.ip for one in engine.net_connections() if one.status == psutil.CONN_LISTEN}
            assert listening <= {"127.0.0.1", "::ffff:127.0.0.1"}
        finally:
            stopped = sandbox.down()
            shutil.rmtree(sandbox.folder, ignore_errors=True)
            for leftover in sandbox.cache.glob(f"{sandbox.folder.name}.*"):
                leftover.unlink()
    assert (stopped, sandbox.process(), bystander.poll()) == (True, None, None)
    bystander.communicate()
