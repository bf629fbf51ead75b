"""A stand-in for a push service, on loopback over https, and a browser that subscribes to it."""

import json
import secrets
import ssl
import threading
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address
from types import SimpleNamespace

import http_ece
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    PublicFormat,
)

from tests.support.server import HOST


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        answers = self.server.answers.get(self.path)
        status, headers = answers.pop(0) if answers else (201, {})
        self.server.posts.append(SimpleNamespace(path=self.path, headers=self.headers, body=body))
        self.send_response(status)
        for name, value in {"Content-Length": "0", **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def push_service(folder, monkeypatch):
    """Its `host` is for the setting. Servers that start meanwhile trust its certificate alone."""
    pem = folder / "push.pem"
    pem.write_bytes(_certificate())
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(pem))
    monkeypatch.setenv("no_proxy", HOST)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem)
    with ThreadingHTTPServer((HOST, 0), Handler) as service:
        service.socket = context.wrap_socket(service.socket, server_side=True)
        service.host, service.posts, service.answers = f"{HOST}:{service.server_port}", [], {}
        threading.Thread(target=service.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield service
        finally:
            service.shutdown()


class Phone:
    """Holds a subscription's keys. The service gives it these `answers` first, and then 201."""

    def __init__(self, service, *answers):
        self.service, self.path = service, f"/{secrets.token_urlsafe(450)}"
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.subscription = {
            "endpoint": f"https://{service.host}{self.path}",
            "expirationTime": None,
            "keys": {"p256dh": _text(point), "auth": _text(self.auth)},
        }
        service.answers[self.path] = list(answers)

    @property
    def posts(self):
        return [post for post in self.service.posts if post.path == self.path]

    @property
    def messages(self):
        keys = {"private_key": self.key, "auth_secret": self.auth}
        return [json.loads(http_ece.decrypt(post.body, **keys)) for post in self.posts]


def claims_of(authorization):
    return json.loads(urlsafe_b64decode(authorization.split(".")[1] + "=="))


def _text(data):
    return urlsafe_b64encode(data).rstrip(b"=").decode()


def _certificate():
    key, today = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Stand-in")])
    days = {"not_valid_before": today - timedelta(1), "not_valid_after": today + timedelta(1)}
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, **days)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address(HOST))]), False)
        .sign(key, hashes.SHA256())
    )
    private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return certificate.public_bytes(Encoding.PEM) + private
