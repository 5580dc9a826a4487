"""Behind nginx, with the server block that the deployment page gives."""

from tests.installs import Install
from tests.proxy import serve_over_https
from tests.services import free_port


def test_the_deployment_check_is_clean(tmp_path):
    install = Install(tmp_path, TWEETSEARCH_URL="https://tweets.example")
    done = install.run("check", "--deploy", "--fail-level", "WARNING")
    assert done.returncode == 0, done.stderr


def test_creating_the_admin_over_https(first_served, tmp_path, new_page):
    url = f"https://localhost:{(port := free_port())}"
    with first_served.copy(tmp_path / "data", TWEETSEARCH_URL=url) as install:
        page = new_page(ignore_https_errors=True)
        serve_over_https(install, port, tmp_path).create_admin(page)
        assert page.url == f"{url}/collections"
        assert all(cookie["secure"] for cookie in page.context.cookies())
