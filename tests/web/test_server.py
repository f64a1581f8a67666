"""The playground's server: whom it answers, what it refuses, and how it starts and stops."""

import base64
import json
import os
import re
import signal
import socket
import subprocess
import sys

import httpx
import numpy as np
import pytest

import mazeway as mw
from mazeway import formats
from mazeway.playground import app, searches, serve


@pytest.fixture(scope="module")
def client(start_server):
    with httpx.Client(base_url=start_server(None), trust_env=False, timeout=20) as client:
        yield client


def post(client, job, fields, payload=b""):
    return client.post(f"/{job}", content=json.dumps(fields).encode() + b"\n" + payload)


def room(size, *wishes, **keywords):
    arrays = [["walls", "|b1", [size, size]]]
    fields = {"keywords": keywords, "arrays": arrays, "searches": list(wishes), "name": ""}
    return fields, bytes(size * size)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"host": "localhost:9000", "origin": "http://localhost:9000"}, 200),
        ({"host": "maze.example"}, 403),
        ({"host": "localhost.maze.example", "origin": "http://localhost.maze.example"}, 403),
        ({"origin": "http://maze.example"}, 403),
        ({"origin": "http://127.0.0.1:1"}, 403),
        ({"origin": "null"}, 403),
    ],
)
def test_only_its_own_page_is_answered(client, headers, status):
    assert client.get("/", headers=headers).status_code == status
    assert (
        client.post("/example", content='{"name": "room"}', headers=headers).status_code == status
    )


def test_no_request_reads_a_file(client, tmp_path):
    maze, picture = tmp_path / "maze.txt", tmp_path / "map.pgm"
    maze.write_text("S.E")
    picture.write_bytes(b"P5 2 1 255\n\xff\xff")
    ros = f"image: {picture}\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\n"
    ros += "occupied_thresh: 0.65\nfree_thresh: 0.2\n"
    (tmp_path / "map.yaml").write_text(ros)
    assert mw.load(tmp_path / "map.yaml").shape == (1, 2)
    assert (
        post(client, "open", {"name": str(tmp_path / "map.yaml")}, ros.encode()).status_code == 400
    )
    assert post(client, "open", {"name": str(maze)}).status_code == 400
    assert post(client, "example", {"name": str(maze)}).status_code == 400
    assert client.get(maze.as_posix()).status_code == 404


def test_no_request_names_a_function(client, tmp_path):
    (tmp_path / "mine.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    for name in (f"{tmp_path}/mine.py:bfs", "own-1-bfs"):
        answer = post(client, "search", *room(2, {"algorithm": name})).json()
        assert "no search called" in answer["error"]
    assert not (tmp_path / "ran").exists()


LIBRARY_WORDS = re.compile(r"\w_\w|\w=|--\w|grid\.\w|\b(exits|jps|astar|auto|inflate|mazeway\.)")


def test_no_refusal_uses_the_librarys_words(client):
    mazes = [
        ({"moves": moves, **rules}, layer, agent)
        for moves in (4, 8, "hex", "knight")
        for rules in ({}, {"wrap": True}, {"corners": "one"}, {"portals": [[[0, 0], [1, 1], 1]]})
        for layer in (None, "costs", *["exits"] * (moves in (4, 8)))
        for agent in ({}, {"radius": 1}, {"soft_cost": 1})
    ]
    wishes = [{"algorithm": "jps"}, {"algorithm": "astar", "smooth": True, "max_cost": 1e300}]
    wishes += [{"algorithm": "bidirectional"}, {"algorithm": "bfs", "smooth": True}]
    messages = set()
    for keywords, layer, agent in mazes:
        fields, payload = room(2, *wishes, start=[0, 0], goal=[[1, 1]], **keywords)
        fields["arrays"] += [[layer, "|u1", [2, 2]]] if layer else []
        payload += b"\x0f\x07\x0f\x0f" if layer else b""
        answer = post(client, "search", fields | agent, payload).json()
        messages |= {result.get("error", "") for result in answer.get("searches", [answer])}
        if not agent:
            messages.add(post(client, "count", fields, payload).json().get("totalNote", ""))
            messages.update(post(client, "losses", fields, payload).json()["txt"])
    for name, data, legend in [
        ("a.txt", b"S?!\n?.E\n", {}),
        ("a.txt", b"S.E", {"layer": "x"}),
        ("a.txt", b"S.S.E", {}),
        ("a.csv", b"0,5\n7,2", {}),
        ("a.csv", b"0,5\n7,2", {"as_costs": True}),
        ("a.png", b"S.E", {}),
    ]:
        answer = post(client, "open", {"name": name, **legend}, data).json()
        messages.update(answer.get("notes", []), [answer.get("error", "")])
    messages.add(
        post(client, "generate", {"algorithm": "prim", "rows": 1, "cols": 1}).json()["error"]
    )
    assert len(messages) > 15
    assert [message for message in messages if LIBRARY_WORDS.search(message)] == []


def test_size_is_capped(client, monkeypatch):
    goals = [divmod(cell, 32) for cell in range(1001)]
    huge = {"rows": 10**5, "cols": 10**5, "algorithm": "prim"}
    assert "4,194,304 cells" in post(client, "generate", huge).json()["error"]
    assert "1,000 goals" in post(client, "search", *room(32, {}, goal=goals)).json()["error"]
    assert "1 to 4" in post(client, "search", *room(2, *[{"algorithm": "bfs"}] * 5)).json()["error"]
    monkeypatch.setattr(app, "MAX_BYTES", 1 << 20)
    assert "1 MB" in post(client, "open", {"name": "a"}, bytes(2 << 20)).json()["error"]


def test_a_search_past_the_limit_is_refused_and_the_rest_of_the_race_runs(client, monkeypatch):
    monkeypatch.setattr(searches, "MAX_EVENTS", 2000)
    race = room(20, {"algorithm": "bfs"}, {"algorithm": "greedy"})
    slow, quick = post(client, "search", *race).json()["searches"]
    assert "1,000 steps" in slow["error"]
    assert quick["route"]["moves"] == 38


def test_a_count_is_exact_or_gives_up_in_time(client, monkeypatch):
    assert post(client, "count", *room(6)).json() == {"total": "1,262,816"}
    monkeypatch.setattr(searches, "COUNT_SECONDS", 0.01)
    assert "0.01 seconds" in post(client, "count", *room(16)).json()["totalNote"]


@pytest.mark.parametrize("body", [b"", b"[]", b"{", b"\xff\xfe", b"[" * 100_000])
def test_a_garbled_request_gets_a_message(client, body):
    for job in app.jobs({}):
        assert "JSON" in client.post(f"/{job}", content=body).json()["error"]


def test_no_value_in_any_field_crashes_the_server(client):
    wish = {"algorithm": "astar", "order": None, "max_depth": None, "max_cost": 9, "turn_cost": 1}
    rules = {"moves": 8, "corners": "never", "diagonal_cost": 1.5, "wrap": False, "order": "UDLR"}
    fields, walls = room(3, wish, start=[0, 0], goal=[[2, 2]], portals=[], **rules)
    fields |= {"radius": 0, "soft_cost": 0, "labels": "marks", "heat": False, "speed": 2}
    generator = {"algorithm": "prim", "rows": 5, "cols": 5, "seed": 1, "loops": 0, "density": None}
    legend = dict.fromkeys(["wall_chars", "free_chars", "as_costs", "layer", "cell_size"], None)
    legend["name"] = "maze.txt"
    odd = [None, True, -1, 0.5, 10**400, float("nan"), "", "x\0\ud800", [], [[0, 9, {}]], {}]
    for job, request, payload, parts in [
        ("html", fields, walls, [fields, fields["keywords"], wish]),
        ("npz", fields, walls, [fields, wish]),
        ("generate", generator, b"", [generator]),
        ("open", legend, b"S.E", [legend]),
    ]:
        assert post(client, job, request, payload).status_code == 200
        for part in parts:
            for name, usual in dict(part).items():
                for value in odd:
                    part[name] = value
                    assert post(client, job, request, payload).status_code in (200, 400)
                part[name] = usual


def test_a_map_without_endpoints_gets_some_in_its_largest_region(client):
    data = b"type octile\nheight 2\nwidth 5\nmap\n.@...\n@@..@\n"
    answer = post(client, "open", {"name": "a.map"}, data).json()
    assert formats.read(base64.b64decode(answer["npz"]), "a.npz").endpoints() == ((0, 2), [(1, 3)])
    assert any("drag" in note for note in answer["notes"])


def test_what_cannot_be_served_is_refused_before_it_starts():
    with pytest.raises(mw.MazeError, match="65535"):
        serve(None, port=70_000, open_browser=False)
    with pytest.raises(mw.MazeError, match="4,194,304 cells"):
        serve(mw.Grid(walls=np.zeros((2049, 2048), bool)), port=0, open_browser=False)
    with pytest.raises(mw.MazeError, match="cannot edit a 3D maze"):
        serve(mw.Grid(walls=np.zeros((2, 2, 2)), moves=6), port=0, open_browser=False)
    with pytest.raises(mw.MazeError, match="every cell"):
        serve(mw.Grid(walls=[[1]]), port=0, open_browser=False)


@pytest.mark.skipif(sys.platform != "linux", reason="hides the browser as only Linux allows")
def test_a_busy_port_and_no_browser_still_give_an_address_and_ctrl_c_stops_it():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        program = (
            f"from mazeway.playground import serve; serve(None, port={port}, open_browser=True)"
        )
        with subprocess.Popen(
            [sys.executable, "-c", program],
            env={**os.environ, "PATH": "", "BROWSER": ""},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as server:
            try:
                address = next(word for word in server.stdout.readline().split() if "://" in word)
                assert address.startswith("http://127.0.0.1:")
                assert "mazeway" in httpx.get(address, trust_env=False, timeout=20).text
                assert f"Port {port} is not free" in server.stderr.readline()
                assert "No browser" in server.stderr.readline()
                server.send_signal(signal.SIGINT)
                assert (server.wait(20), server.stderr.read()) == (0, "")
            finally:
                server.kill()
