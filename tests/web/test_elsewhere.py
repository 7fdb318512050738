"""The seat through a buffering proxy with TLS, and in Firefox."""

import socket
import subprocess
from contextlib import contextmanager
from time import sleep

import pytest

from tests.html.browsing import PHONE
from tests.web.phones import expect, play, receipt, send
from tests.web.serving import free_port, program

# It holds a response back until its buffer is full, as some tunnels do.
NGINX = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
  access_log off;
  client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
  uwsgi_temp_path .; scgi_temp_path .;
  server {{
    listen 127.0.0.1:{port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;
    location /ours/ {{
      proxy_pass http://127.0.0.1:{upstream}/;
      proxy_set_header Host $http_host;
      proxy_ignore_headers X-Accel-Buffering;
      proxy_buffer_size 64k; proxy_buffers 8 64k;
    }}
  }}
}}
"""
CERTIFICATE = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out cert.pem"


@contextmanager
def listening_on(port, *command):
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        try:
            while process.poll() is None:
                with socket.socket() as probe:
                    if not probe.connect_ex(("127.0.0.1", port)):
                        break
                sleep(0.05)
            yield
        finally:
            process.terminate()


def test_a_seat_behind_a_proxy_that_buffers(quarrel, serve, browser, tmp_path):
    nginx, port, upstream = program("nginx"), free_port(), free_port()
    subprocess.run([program("openssl"), *CERTIFICATE.split()], check=True, capture_output=True)
    (tmp_path / "nginx.conf").write_text(NGINX.format(port=port, upstream=upstream))
    options = "--port", upstream, "--url", f"https://127.0.0.1:{port}/ours"
    server = serve(quarrel, *options)
    link = server.players
    with (
        listening_on(port, nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"),
        browser.new_page(ignore_https_errors=True, **PHONE) as mara,
    ):
        with mara.expect_request(lambda request: "once=true" in request.url):
            mara.goto(link["Mara"].removesuffix("/"))
        assert mara.url.startswith(link["Mara"])
        play(mara, "convince Mara Crew", 9)
        quarrel.does("allow")
        play(mara, "hit", "blue", "green", "blue")
        expect(mara.locator("#glance")).to_contain_text("home2 / 6")
        expect(mara.locator("#now")).to_have_text("Live")

        quarrel.does("pass Orrin")
        quarrel.does("pass Pete")
        expect(mara.locator("#yours")).to_contain_text("Your turn")
        server.stop()
        send(mara, "pass Mara")
        expect(receipt(mara)).to_contain_text("No answer yet")
        serve(quarrel, *options)
        expect(receipt(mara)).to_have_text("Not recorded: Pass.")


@pytest.fixture
def firefox(tmp_path):
    binary, port = program("firefox-esr"), free_port()
    from marionette_driver.marionette import Marionette

    # Every name leads to this computer, so Firefox's own services reach nobody.
    settings = {"marionette.port": port, "network.dns.forceResolve": '"127.0.0.1"'}
    settings |= {"network.proxy.type": 0, "network.trr.mode": 5}
    (profile := tmp_path / "firefox").mkdir()
    (profile / "user.js").write_text(
        "".join(f'user_pref("{k}", {v});' for k, v in settings.items())
    )
    with listening_on(port, binary, "--headless", "--marionette", "--profile", profile):
        client = Marionette("127.0.0.1", port=port)
        client.start_session()
        client.timeout.implicit = 20
        client.set_window_rect(width=450, height=850)
        yield client
        client.delete_session()


def test_a_turn_in_firefox(quarrel, serve, firefox):
    def tap(*selectors):
        for selector in selectors:
            firefox.find_element("css selector", f":is({selector}):not(.settling *)").click()

    def shows(text):
        return firefox.find_element(
            "xpath", f"//body//*[not(self::script)][contains(text(), '{text}')]"
        )

    firefox.navigate(serve(quarrel).players["Mara"])
    assert shows("Your turn: convince on 11").is_displayed()
    tap("[title='convince Mara Crew']", "#pad-keys :nth-child(7)", "#record-dice")
    assert shows("waits for a defence").is_displayed()
    quarrel.does("allow")
    tap("[title=hit]", "#pad .blue", "#pad .blue", "#pad .red", "#record-dice")
    assert shows("Orrin is up").is_displayed()
    tap("#own .ask")
    assert shows("sway is 13").is_displayed()
    quarrel.does("expect mutiny/home sway 2")
