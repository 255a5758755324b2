import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import pytest
from websockets.sync.client import connect

from tests.support import arena, descendants, eventually, json_lines
from tests.support.serving import RANDOM, archive, bot_archive, serving, set_setting

pytestmark = pytest.mark.slow

HANDSHAKE = (
    b"GET /api/feed HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: MDEyMzQ1Njc4OWFiY2RlZg==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


def spectator(server):
    line = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    line.sendall(HANDSHAKE)
    return line


def test_fifty_entrants_and_two_hundred_spectators(club):
    for key, value in (("move_time", '"100ms"'), ("bank", 0), ("spectators", 200), ("players", 2)):
        set_setting(club, key, value)
    with serving(club, pace="3ms") as server, ExitStack() as stack, ThreadPoolExecutor(50) as pool:
        eventually(lambda: server.get("/api/ladder")["matches"])
        lines = [stack.enter_context(spectator(server)) for _ in range(200)]
        assert all(b" 101 " in line.recv(20) for line in lines)
        with spectator(server) as one_too_many:
            assert b" 503 " in one_too_many.recv(20)
        tokens = [server.invite(f"entrant {number}") for number in range(50)]
        verdicts = [pool.submit(server.submit, token, bot_archive()) for token in tokens]
        # A quarter never read.
        readers, rounds = lines[50:], 0
        while not all(verdict.done() for verdict in verdicts):
            assert all(line.recv(1 << 20) for line in readers)
            rounds += 1
        assert {verdict.result()["state"] for verdict in verdicts} == {"accepted"}
        assert (len(server.standings()), rounds > 10) == (52, True)
    results = json_lines(arena("ladder", "export", club).stdout)
    assert len(results) > 20
    assert [seat["fault"] for result in results for seat in result["seats"] if seat["fault"]] == []


def test_kill_9_in_mid_upload_and_mid_match_loses_nothing_that_was_announced(club):
    with serving(club) as server, socket.socket() as upload:
        token = server.invite("Ann")
        assert server.submit(token, bot_archive())["state"] == "accepted"
        eventually(lambda: server.standings()["Ann"]["matches"])
        assert server.call("/api/submissions?name=slow", token, bot_archive(manifest='build = "sleep 3"'))[0] == 202
        head = f"POST /api/submissions HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {token}\r\nContent-Length: 9000\r\n\r\nhalf"
        # It connects only now, since the server drops a connection that sends no request for five seconds.
        upload.connect(("127.0.0.1", server.port))
        upload.sendall(head.encode())
        eventually(lambda: server.call("/api/submissions/3", token)[0] == 200 and (club / "bots/submission-2").exists())
        announced = {each["match"] for each in server.get("/api/ladder")["recent"]}
        server.process.kill()
        server.process.wait()
    eventually(lambda: not descendants())
    with serving(club) as server:
        eventually(lambda: "slow" in server.standings(), seconds=60)
        assert [server.get(f"/api/submissions/{number}", token)["state"] for number in (1, 2, 3)] == [
            "accepted",
            "accepted",
            "lost",
        ]
        before = server.standings()["Ann"]["matches"]
        eventually(lambda: server.standings()["Ann"]["matches"] > before)
    stored = [each["match"] for each in json_lines(arena("ladder", "export", club).stdout)]
    assert announced <= set(stored)
    assert (len(stored), len(list(club.glob("bots/*")))) == (len(set(stored)), 4)


def test_the_live_feed_holds_no_seed_and_no_hand(club):
    with serving(club, pace="8ms") as server:
        eventually(lambda: server.get("/api/ladder")["matches"])
        with connect(f"ws{server.url[4:]}/api/feed") as line:
            events = [event for _ in range(12) for event in json_lines(line.recv(20))]
    frames = [frame for event in events for frame in event.get("frames", [])]
    assert len(frames) > 20
    assert not any(
        frame["view"]["hand"] or any(each["type"] == "draw" and "card" in each for each in frame["events"])
        for frame in frames
    )
    assert not any(each["seed"] in str(events) for each in json_lines(arena("ladder", "export", club).stdout))


def test_a_broken_connection_harms_only_itself(server):
    odd = HANDSHAKE.replace(b"Host: x\r\n", b"Host: x\r\nSec-WebSocket-Protocol: \xff\r\n")
    too_big = b"\x81\xff" + (70_000).to_bytes(8, "big") + bytes(4) + b"x" * 70_000 + b"\x82\x81" + bytes(5)
    for parts in ([odd], [HANDSHAKE, too_big], [b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n" + b"\xff" * 50], [b"\0\r\n\r\n"]):
        with socket.create_connection(("127.0.0.1", server.port), timeout=15) as line, suppress(ConnectionError):
            for part in parts:
                line.sendall(part)
                line.recv(200)
            while line.recv(1 << 16):
                pass
        assert server.call("/api/ladder")[0] == 200
    with socket.create_connection(("127.0.0.1", server.port), timeout=15) as line:
        line.sendall(b"POST /api/tables HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n")
        assert b" 408 " in line.recv(200)


def test_an_offer_of_http_2_is_answered_in_http_1(server):
    offer = b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABkAAQAAP__\r\n"
    with socket.create_connection(("127.0.0.1", server.port), timeout=15) as line:
        line.sendall(b"GET /api/ladder HTTP/1.1\r\nHost: x\r\n" + offer + b"\r\n")
        assert line.recv(200).startswith(b"HTTP/1.1 200 ")


def test_what_a_build_leaves_behind_harms_only_its_own_bot(server):
    token = server.invite("Ann")
    deep = bot_archive(manifest='build = "mkdir -p ' + "d/" * 1500 + '"')
    assert server.submit(token, deep)["state"] == "refused"
    manifest = 'run = "python3 bot.py"\nrequirements = "r.txt"\nbuild = "ln -sf nowhere r.txt"'
    assert server.submit(token, archive(("bot.toml", manifest), ("bot.py", RANDOM), ("r.txt", "")))["bot"] == "Ann"
    eventually(lambda: server.standings()["Ann"]["matches"])
    assert len(list(server.folder.glob("bots/*"))) == 3
