import hashlib
import os
import pickle
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphsearch as gs
from graphsearch.adapters import ArrayGraph, FilteredGraph, Grid
from graphsearch.formats.gsx import load

VERSION_1 = Path(__file__).with_name("version-1.gsx")
VERSION_2 = Path(__file__).with_name("version-2.gsx")
atoms = st.integers() | st.floats(allow_nan=False) | st.text(max_size=4)
labels = st.recursive(atoms, lambda inner: st.lists(inner, max_size=3).map(tuple), max_leaves=4)


def test_a_file_of_version_1_opens_whole():
    town = gs.read(VERSION_1)
    assert list(town.nodes) == ["home", 7, 2.5, ("stop", 1), "Café", 2**70]
    result = gs.shortest_path(town, "home", "Café")
    assert repr(result.cost) == "10"
    assert result.edges == [
        ("home", 7, "lane"),
        (7, 2.5, 0),
        (2.5, ("stop", 1), ("bus", 4)),
        (("stop", 1), "Café", 1.5),
    ]
    assert (town.array_view().hierarchy.middles >= 0).any()
    assert town.position("Café") == (4, 0)
    assert not gs.shortest_path(town, "home", 2**70)


def test_a_file_of_version_2_opens_whole():
    rooms = gs.read(VERSION_2)
    assert gs.shortest_path(rooms, (0, 0), (0, 4)).cost == 2 * 30 * 8
    assert rooms.is_blocked((0, 1))
    assert rooms.array_view().hierarchy.has_labels


@given(st.lists(labels, min_size=2, max_size=6, unique=True), labels)
def test_labels_and_keys_come_back_as_they_were(tmp_path_factory, nodes, key):
    path = tmp_path_factory.mktemp("saved") / "chain.gsx"
    chain = ArrayGraph.from_edges(nodes[:-1], nodes[1:], keys=[key] * len(nodes[1:]), nodes=nodes)
    gs.prepare(chain).save(path)
    result = gs.shortest_path(gs.read(path), nodes[0], nodes[-1])
    assert repr((result.path, result.labels[0])) == repr((nodes, key))


def test_walls_survive_saving_and_pickling(tmp_path):
    gs.prepare(Grid.from_text(".#.\n...", moves=8)).save(tmp_path / "grid.gsx")
    grid = gs.read(tmp_path / "grid.gsx")
    assert gs.shortest_path(grid, (0, 0), (0, 2)).cost == 4
    grid = pickle.loads(pickle.dumps(grid))
    assert gs.shortest_path(grid, (0, 0), (0, 2)).cost == 4
    assert not gs.shortest_path(grid, (0, 1), (0, 1))


@pytest.mark.parametrize("label", [None, True, b"x", frozenset({1}), (1, None)])
def test_other_labels_are_refused_by_name(tmp_path, label):
    with pytest.raises(gs.ArgumentError) as refusal:
        gs.prepare({"a": [label]}).save(tmp_path / "a.gsx")
    assert f"node {label!r} cannot be saved" in str(refusal.value)
    assert not list(tmp_path.iterdir())


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    path = tmp_path / "a.gsx"
    path.write_bytes(b"old")

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"No space.*a\.gsx"):
        gs.prepare(nx.path_graph(3)).save(path)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


@pytest.mark.parametrize("file", [VERSION_1, VERSION_2])
def test_every_cut_and_every_flipped_byte_is_refused(file):
    data = file.read_bytes()
    for at in range(len(data)):
        for damaged in (data[:at], data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]):
            with pytest.raises(gs.FormatError, match=r"damaged|truncated|newer"):
                load(damaged)


def test_a_newer_file_is_refused_by_name(tmp_path):
    data = VERSION_1.read_bytes()
    (tmp_path / "next.gsx").write_bytes(data[:8] + b"\x03" + data[9:])
    with pytest.raises(gs.FormatError, match=r"next\.gsx: it has format version 3"):
        gs.read(tmp_path / "next.gsx")


def saved_lattice(folder):
    river = Grid.from_move_costs(np.ones((2, 2, 6)), moves="hex")
    river.open((0, 0), 2)
    river.link((0, 0), (1, 1), 3)
    view = FilteredGraph(river, avoid_nodes=[(0, 1)], avoid_edges=[((0, 0), (1, 0))])
    gs.prepare(view).save(folder / "river.gsx")
    return folder / "river.gsx"


@pytest.mark.parametrize("file", [lambda _: VERSION_1, lambda _: VERSION_2, saved_lattice])
def test_damage_under_a_valid_checksum_is_refused_or_harmless(file, tmp_path):
    body, refused = file(tmp_path).read_bytes()[:-32], 0
    for at in range(16, len(body)):
        for byte in (0, 1, 5, ord("0"), ord("9"), 0x7F, 0xFF):
            forged = body[:at] + bytes([byte]) + body[at + 1 :]
            try:
                graph = load(forged + hashlib.sha256(forged).digest())
            except gs.FormatError:
                refused += 1
                continue
            gs.distance_matrix(graph, graph.nodes)
            gs.shortest_paths(
                graph, [(a, b) for a in graph.nodes[::2] for b in graph.nodes], workers=1
            )
    assert refused > 2 * len(body)
