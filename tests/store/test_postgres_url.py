import sys
from urllib.parse import parse_qsl, urlsplit

import pytest

from bot.store.connect import open_database
from bot.store.errors import StoreError
from bot.store.postgres_url import parse_url

PLACE = "db.example.com:5432/guts"


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+asyncpg", " POSTGRES"])
@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("s3cret", "s3cret"),
        ("s3cret%40%2F%25", "s3cret@/%"),
        ("s3cret@a/b#c?d:[e]+%", "s3cret@a/b#c?d:[e]+%"),
    ],
)
def test_the_password_is_read_as_meant_and_kept_out_of_sight(scheme, typed, meant):
    address = parse_url(f"{scheme}://ann:{typed}@{PLACE}?sslmode=require\n")
    assert (address.password, address.name) == (meant, f"postgresql://ann@{PLACE}")
    assert "s3cret" not in repr(address) + address.dsn


def test_a_login_may_come_in_the_query():
    address = parse_url(f"jdbc:postgresql://{PLACE}?user=ann@server&password=s3cret")
    assert (address.password, address.name) == ("s3cret", f"postgresql://{PLACE}")
    assert "user=ann%40server" in address.dsn


@pytest.mark.parametrize(
    ("query", "passed_on"),
    [
        ("", {}),
        ("sslmode=require&channel_binding=require", {"sslmode": "require"}),
        ("pgbouncer=true&connection_limit=1&connect_timeout=15&supa=base-pooler.x&", {}),
        ("ssl=true", {"sslmode": "require"}),
        ("sslmode=no-verify", {"sslmode": "require"}),
        ("options=endpoint%3Dep-1", {"options": "endpoint=ep-1"}),
        ("host=/cloudsql/a:b:c", {"host": "/cloudsql/a:b:c"}),
    ],
)
def test_only_parameters_that_the_driver_knows_are_passed_on(query, passed_on):
    dsn = parse_url(f"postgres://ann@{PLACE}?{query}").dsn
    assert dict(parse_qsl(urlsplit(dsn).query)) == {"application_name": "guts-dealer", **passed_on}


@pytest.mark.parametrize(
    ("query", "system"),
    [
        ("sslmode=verify-full", True),
        ("sslrootcert=system", True),
        ("sslmode=verify-full&sslrootcert=ca.pem", False),
        ("sslmode=require", False),
    ],
)
def test_verifying_without_a_certificate_uses_the_systems(query, system):
    assert parse_url(f"postgres://{PLACE}?{query}").system_certificates is system


@pytest.mark.parametrize(
    "url",
    [
        f"mysql://ann:s3cret@{PLACE}",
        "sqlite:///s3cret.db",
        "postgres://ann:s3cret/guts",
        "postgres://ann:s3cret@db.example.com:port/guts",
        f"postgres://ann:s3cret?a=b@{PLACE}",
    ],
)
def test_a_bad_url_gets_an_example_and_is_not_quoted(url):
    with pytest.raises(StoreError, match="postgresql://USER:PASSWORD@HOST") as refused:
        parse_url(url)
    assert "s3cret" not in str(refused.value)


async def test_a_missing_driver_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "asyncpg", None)
    monkeypatch.delitem(sys.modules, "bot.store.postgres", raising=False)
    monkeypatch.delitem(sys.modules, "bot.store.postgres_connection", raising=False)
    with pytest.raises(StoreError, match="Install the `postgres` extra"):
        await open_database("postgres://%2Fnowhere/guts")
