"""Behind nginx, with the server block that the deployment page gives."""

import re
import socket
import subprocess
from pathlib import Path

from tests.installs import Install
from tests.services import eventually, free_port, program

GUIDE = Path(__file__).parents[2] / "docs" / "deployment.md"


def test_the_deployment_check_is_clean(tmp_path):
    install = Install(tmp_path, TWEETSEARCH_URL="https://tweets.example")
    done = install.run("check", "--deploy", "--fail-level", "WARNING")
    assert done.returncode == 0, done.stderr


def test_creating_the_admin_over_https(first_served, tmp_path, new_page):
    nginx, port = program("nginx", "/usr/sbin"), free_port()
    certificate = (
        "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out cert.pem"
    )
    subprocess.run([program("openssl"), *certificate.split()], cwd=tmp_path, check=True)
    with first_served.copy(
        tmp_path / "data", TWEETSEARCH_URL=f"https://localhost:{port}"
    ) as install:
        site = install.serve()
        block = re.search(r"```nginx\n(.*?)```", GUIDE.read_text(), re.DOTALL)[1]
        block = block.replace("listen 443", f"listen 127.0.0.1:{port}")
        block = block.replace("/etc/ssl/tweetsearch", str(tmp_path))
        block = block.replace("http://127.0.0.1:8000", site.url)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {tmp_path};" for kind in kinds)
        (tmp_path / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {tmp_path}/pid; events {{}}"
            f"http {{ access_log off; {scratch} {block} }}"
        )
        command = [nginx, "-e", "stderr", "-c", tmp_path / "nginx.conf"]
        install.processes.append(subprocess.Popen(command))
        eventually(lambda: socket.create_connection(("127.0.0.1", port)), OSError).close()

        page = new_page(ignore_https_errors=True)
        site.create_admin(page)
        assert page.url == f"https://localhost:{port}/collections"
        assert all(cookie["secure"] for cookie in page.context.cookies())
