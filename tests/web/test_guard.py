import pytest

from colosseum_survival.web.guard import MAX_BODY
from colosseum_survival.web.server import listen


@pytest.mark.parametrize("host", ["example.test", "localhost.example.test", "127.0.0.1.example.test:80", "127.0.0.1@x"])
def test_another_host_name_is_refused(client, host):
    assert client.get("/", headers={"Host": host}).status_code == 403


@pytest.mark.parametrize("origin", ["http://example.test", "null", "http://127.0.0.1:1", "http://localhost"])
def test_another_origin_is_refused(client, origin):
    assert client.post("/api/start", json={"size": 4}, headers={"Origin": origin}).status_code == 403


def test_the_page_works_through_a_forwarded_port(client):
    headers = {"Host": "localhost:9000", "Origin": "http://localhost:9000"}
    assert client.post("/api/start", json={"size": 4}, headers=headers).json()["size"] == 4


def test_the_page_may_load_nothing_from_elsewhere(client):
    assert client.get("/").headers["content-security-policy"].startswith("default-src 'self';")


def test_a_large_request_and_one_of_unknown_length_are_refused(client):
    assert client.post("/api/game", content=b" " * (MAX_BODY + 1)).status_code == 413
    assert client.post("/api/game", content=iter([b"{}"])).status_code == 411


@pytest.mark.parametrize("path", ["/%2e%2e/app.py", "/js/..%2f..%2fapp.py", "/docs", "/openapi.json"])
def test_only_the_pages_files_are_served(client, path):
    assert client.get(path).status_code == 404


@pytest.mark.parametrize("agent", ["engine:time=3600", "human", __file__, "ugi:cmd=true"])
def test_a_request_chooses_only_among_the_pages_agents(ask, agent):
    assert "has no agent" in ask("move", position="..../..../..../....:0,0:3,3:a", agent=agent)["error"]


def test_it_listens_on_loopback_and_says_when_a_port_is_taken(colosseum):
    with listen(0) as taken:
        host, port = taken.getsockname()
        run = colosseum("serve", "--port", port, "--no-browser")
    assert (host, run.status) == ("127.0.0.1", 2)
    assert f"port {port}: it is in use" in run.err
