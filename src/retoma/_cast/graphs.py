"""Write a network as GraphML or GEXF. Gephi and NetworkX read both."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TextIO
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from retoma._cast.network import Attributes, Network
from retoma._errors import RetomaError
from retoma._formats.registry import unzipped

_NODE_TYPES = {
    "type": "string",
    "gender": "string",
    "document": "string",
    "mentions": "long",
    "turns": "long",
    "words": "long",
}
_EDGE_TYPES = {"speaks": "long", "meets": "long"}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def graph_writer(path: Path) -> Callable[[Network, TextIO], None]:
    """Return the writer of the format that a file's extension names."""
    builders = {".graphml": _graphml, ".gexf": _gexf}
    suffix = Path(unzipped(path.name)).suffix.lower()
    if suffix not in builders:
        raise RetomaError(f"{path}: the name of a network's file ends in .graphml or .gexf")
    return partial(_write, builders[suffix])


def _write(build: Callable[[Network], Element], network: Network, stream: TextIO) -> None:
    root = build(network)
    indent(root)
    markup = _NOT_XML.sub("\ufffd", tostring(root, encoding="unicode"))
    stream.write(f'<?xml version="1.0" encoding="UTF-8"?>\n{markup}\n')


def _graphml(network: Network) -> Element:
    def add_data(element: Element, attributes: Attributes) -> None:
        for name, value in attributes.items():
            if value != "":
                SubElement(element, "data", key=name).text = str(value)

    root = Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    declared = {
        "node": {"label": "string"} | _NODE_TYPES,
        "edge": {"weight": "double"} | _EDGE_TYPES,
    }
    for owner, types in declared.items():
        for name, type in types.items():
            SubElement(
                root, "key", {"id": name, "for": owner, "attr.name": name, "attr.type": type}
            )
    graph = SubElement(root, "graph", edgedefault="directed")
    for number, attributes in enumerate(network.nodes):
        add_data(SubElement(graph, "node", id=f"n{number}"), attributes)
    for source, target, attributes in network.edges():
        add_data(SubElement(graph, "edge", source=f"n{source}", target=f"n{target}"), attributes)
    return root


def _gexf(network: Network) -> Element:
    def add_values(element: Element, attributes: Attributes, types: dict[str, str]) -> None:
        values = SubElement(element, "attvalues")
        for name in types:
            if attributes[name] != "":
                SubElement(values, "attvalue", {"for": name, "value": str(attributes[name])})

    root = Element("gexf", xmlns="http://www.gexf.net/1.2draft", version="1.2")
    graph = SubElement(root, "graph", mode="static", defaultedgetype="directed")
    for owner, types in (("node", _NODE_TYPES), ("edge", _EDGE_TYPES)):
        declared = SubElement(graph, "attributes", {"class": owner, "mode": "static"})
        for name, type in types.items():
            SubElement(declared, "attribute", id=name, title=name, type=type)
    nodes, edges = SubElement(graph, "nodes"), SubElement(graph, "edges")
    for number, attributes in enumerate(network.nodes):
        node = SubElement(nodes, "node", id=f"n{number}", label=str(attributes["label"]))
        add_values(node, attributes, _NODE_TYPES)
    for number, (source, target, attributes) in enumerate(network.edges()):
        ends = {"id": f"e{number}", "source": f"n{source}", "target": f"n{target}"}
        edge = SubElement(edges, "edge", ends, weight=str(attributes["weight"]))
        add_values(edge, attributes, _EDGE_TYPES)
    return root
