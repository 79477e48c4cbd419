import json

import httpx
import pytest

from tests.web.running import serving


@pytest.fixture(scope="package")
def address():
    with serving() as address:
        yield address


@pytest.fixture
def client(address):
    with httpx.Client(base_url=address, timeout=120, trust_env=False) as client:
        yield client


@pytest.fixture
def ask(client):
    """The server's last word on a request."""
    return lambda path, **body: json.loads(client.post(f"/api/{path}", json=body).text.splitlines()[-1])
