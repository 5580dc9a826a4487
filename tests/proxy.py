"""nginx on loopback, with the server block that the deployment page gives."""

import re
import socket
import subprocess
from pathlib import Path

from tests.services import eventually, program

GUIDE = Path(__file__).parents[1] / "docs" / "deployment.md"


def serve_over_https(install, port, folder):
    """Serve an install whose TWEETSEARCH_URL is `https://localhost:<port>`."""
    nginx = program("nginx", "/usr/sbin")
    certificate = (
        "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out cert.pem"
    )
    subprocess.run([program("openssl"), *certificate.split()], cwd=folder, check=True)
    site = install.serve()
    block = re.search(r"```nginx\n(.*?)```", GUIDE.read_text(), re.DOTALL)[1]
    block = block.replace("listen 443", f"listen 127.0.0.1:{port}")
    block = block.replace("/etc/ssl/tweetsearch", str(folder))
    block = block.replace("http://127.0.0.1:8000", site.url)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}}"
        f"http {{ access_log off; {scratch} {block} }}"
    )
    install.processes.append(subprocess.Popen([nginx, "-e", "stderr", "-c", folder / "nginx.conf"]))
    eventually(lambda: socket.create_connection(("127.0.0.1", port)), OSError).close()
    return site
